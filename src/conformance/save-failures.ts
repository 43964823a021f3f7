import { hash } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Declaration } from "./harness/protocol";
import type { CaseResult } from "./report";
import { foldFailures } from "./reporters/fold-failures";

/** Writes a generated input for each cause of failure as a fixture file, for `--fixtures`. Gives the files' paths. */
export function saveFailures(
  results: readonly CaseResult[],
  { providers, composed = [] }: Declaration,
  folder: string,
): string[] {
  const generated = results.filter(({ status, seed }) => status === "failed" && seed !== undefined);
  const files = foldFailures(generated).map(([{ id, description, requirements, input, provider }]) => {
    const kind = id.split("/")[1];
    const subject = [...providers, ...composed].find((one) => one.name === provider && one.kind === kind);
    const host = subject?.host;
    const scope = subject && composed.includes(subject) ? "set" : undefined;
    // Named after its content, so that saving twice gives one file, and no other is overwritten.
    const name = `${requirements[0]}-${hash("sha1", JSON.stringify([id, host, input])).slice(0, 8)}`;
    const cases = [{ id: `saved/${name}`, description, requirements, scope, host, law: id, input }];
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `${name}.json`), JSON.stringify({ version: 1, kind, cases }, null, 2) + "\n");
    return join(folder, `${name}.json`);
  });
  return [...new Set(files)];
}
