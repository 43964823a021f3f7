import { existsSync } from "node:fs";
import type { Toolpact } from "../container/create-toolpact";
import { formatNamed } from "../history/detect-format";
import { NotJson } from "../io/encoding";
import type { TextSource } from "../io/text-source";
import { openRecording, type Recording } from "../sources/open-recording";
import { groupSplitLogs } from "../sources/split-logs";
import { counted } from "../text/printable";
import { InputFiles, type PassedOver } from "./input-files";
import { openInput } from "./open-input";
import { warn } from "./output";
import { isPipe, withRereadable } from "./rereadable";

const MOST_NAMED = 3;

/** Does the work for each file or folder's file, and once for all the files of a split log. One fault stops no other. */
export async function forEachRecording(
  paths: readonly string[],
  toolpact: Toolpact,
  format: string | undefined,
  work: (recording: Recording, sources: TextSource[], isOneOfSeveral: boolean) => Promise<void>,
): Promise<void> {
  // An unknown format is refused once, and not for each file.
  if (format !== undefined) formatNamed(toolpact.formats, format);
  const inputs = new InputFiles(paths);

  async function workOn(sources: TextSource[]): Promise<void> {
    // To find a log's other parts takes a look into each file, so that waits until there is a log.
    let groups: Map<TextSource, TextSource[]> | undefined;

    async function workOnOne(source: TextSource, index: number): Promise<void> {
      if (!groups) {
        const recording = openRecording([source], toolpact, warn, format);
        if (recording.kind !== "log" || sources.length === 1)
          return work(recording, [source], inputs.hasFolder || sources.length > 1);
        groups = new Map(groupSplitLogs(sources.slice(index), toolpact).map((group) => [group[0]!, group]));
      }
      const group = groups.get(source);
      // The later parts of a split log were read with its first.
      if (!group) return;
      const isOneOfSeveral = inputs.hasFolder || group.length < sources.length;
      return work(openRecording(group, toolpact, warn, format), group, isOneOfSeveral);
    }

    for (const [index, source] of sources.entries()) await inputs.attempt(source, () => workOnOne(source, index));
  }

  const sources = inputs.open();
  // A file that stands alone is read only once, so a pipe needs no copy.
  await (sources.length === 1 ? workOn(sources) : withPipesCopied(sources, workOn));
  reportPassedOver(inputs.passedOver);
  inputs.finish();
}

/** A file of lines that is empty or no JSON may be a session that was lost, so each such is named, with its cause. */
function reportPassedOver(passedOver: readonly PassedOver[]): void {
  const others: string[] = [];
  for (const { file, error } of passedOver) {
    if (error instanceof NotJson && /\.jsonl$/i.test(file)) warn(`passed over ${error.message}`);
    else others.push(file);
  }
  if (others.length === 0) return;
  const more = others.length > MOST_NAMED ? ` and ${others.length - MOST_NAMED} more` : "";
  warn(
    `passed over ${counted(others.length, "file")} with no session: ${others.slice(0, MOST_NAMED).join(", ")}${more}`,
  );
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
