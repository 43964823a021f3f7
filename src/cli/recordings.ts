import { existsSync } from "node:fs";
import type { Toolpact } from "../container/create-toolpact";
import type { TextSource } from "../io/text-source";
import { groupSplitLogs } from "../sources/split-logs";
import { openInput } from "./open-input";
import { forEachFile } from "./output";
import { isPipe, withRereadable } from "./rereadable";

/** Does the work for each file, and once for all the files of a split log. It treats faults as `forEachFile` does. */
export async function forEachRecording(
  files: readonly string[],
  toolpact: Toolpact,
  work: (sources: TextSource[], isOneOfSeveral: boolean) => Promise<void>,
): Promise<void> {
  async function workOn(sources: TextSource[]): Promise<void> {
    const groups = groupSplitLogs(sources, toolpact);
    await forEachFile(groups, (group) => work(group, groups.length > 1));
  }

  const sources = files.map((file) => openInput(file));
  // A file that stands alone is read only once, so a pipe needs no copy.
  await (sources.length === 1 ? workOn(sources) : withPipesCopied(sources, workOn));
}

/** Gives the work the same sources, each of which it can read twice. */
export async function withPipesCopied(
  sources: TextSource[],
  work: (sources: TextSource[]) => Promise<void>,
): Promise<void> {
  const index = sources.findIndex(({ path }) => (path === "-" || existsSync(path)) && isPipe(path));
  if (index < 0) return work(sources);
  return withRereadable(sources[index]!.path, (path, name) =>
    withPipesCopied(sources.with(index, openInput(path, undefined, name)), work),
  );
}
