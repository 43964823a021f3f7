import { hash } from "node:crypto";
import type { Declaration } from "./harness/protocol";
import type { CaseResult } from "./report";
import { foldFailures } from "./reporters/fold-failures";

/** A generated input for each cause of failure as a fixture file, for `--fixtures`: each file's text, by its name. */
export function failureFixtures(
  results: readonly CaseResult[],
  { providers, composed = [] }: Declaration,
): Map<string, string> {
  const generated = results.filter(({ status, seed }) => status === "failed" && seed !== undefined);
  const files = foldFailures(generated).map(
    ([{ id, description, requirements, provider, ...failure }]): [string, string] => {
      const input = failure.derivedFrom ?? failure.input;
      const kind = id.split("/")[1];
      const subject = [...providers, ...composed].find((one) => one.name === provider && one.kind === kind);
      const host = subject?.host;
      const scope = subject && composed.includes(subject) ? "set" : undefined;
      // Named after its content, so that saving twice gives one file, and no other is overwritten.
      const name = `${requirements[0]}-${hash("sha1", JSON.stringify([id, host, input])).slice(0, 8)}`;
      const cases = [{ id: `saved/${name}`, description, requirements, scope, host, law: id, input }];
      return [`${name}.json`, JSON.stringify({ version: 1, kind, cases }, null, 2) + "\n"];
    },
  );
  return new Map(files);
}
