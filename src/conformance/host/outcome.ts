import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { shown } from "../../json/schema";
import type { HostResult } from "./host";
import type { HostFixture } from "./host-fixtures";

/** How the files and the output after a call differ from Claude Code's. Empty if the outcome is right. */
export function faultsOf({ files, expect }: HostFixture, result: HostResult, folder: string): string[] {
  const faults: string[] = [];
  const isError = Boolean(result.isError);
  if (result.refused) faults.push("the host refused the call");
  if (expect.isError !== undefined && isError !== expect.isError)
    faults.push(isError ? "it failed, and in Claude Code it succeeds" : "it succeeded, and in Claude Code it fails");

  for (const [name, expected] of Object.entries({ ...files, ...expect.files })) {
    const actual = textOf(join(folder, name));
    if (actual !== expected) faults.push(`${name}: expected ${described(expected)}, got ${described(actual)}`);
  }

  // The folder's random name must not count as output.
  const output = result.content.replaceAll(folder, "");
  for (const part of expect.includes ?? []) if (!output.includes(part)) faults.push(`the output lacks ${shown(part)}`);
  for (const part of expect.excludes ?? []) if (output.includes(part)) faults.push(`the output has ${shown(part)}`);
  if (expect.maxMs !== undefined && (result.durationMs ?? 0) > expect.maxMs)
    faults.push(`it took more than ${expect.maxMs} ms`);
  return faults;
}

function textOf(file: string): string | null {
  return statSync(file, { throwIfNoEntry: false })?.isFile() ? readFileSync(file, "utf8") : null;
}

function described(text: string | null): string {
  return text === null ? "no file" : shown(text);
}
