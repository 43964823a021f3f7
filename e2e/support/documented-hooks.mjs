import { join } from "node:path";
import { EXAMPLES } from "./doc-examples.mjs";
import { BIN, scratch, toolpact } from "./project.mjs";

/** The settings that the guide to guarding an agent gives for a dialect, with this build, policy and scratch log. */
export function documentedHooks(dialect, policy) {
  const log = join(scratch(), "hooks.jsonl");
  const { code } = EXAMPLES.find(
    ({ page, code }) => page === "guides/guard-an-agent.md" && code.includes(`--from ${dialect} `),
  );
  const text = code
    .replaceAll("toolpact hook", `${process.execPath} ${BIN} hook`)
    .replaceAll("/path/to/project/policy.json", policy)
    .replace(/~\/\.\w+\/toolpact\.jsonl/g, log);
  return { settings: JSON.parse(text), log, pairs: () => toolpact(["pairs", log, "--json"]).json };
}
