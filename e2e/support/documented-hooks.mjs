import { join } from "node:path";
import { EXAMPLES } from "./doc-examples.mjs";
import { BIN, scratch, toolpact } from "./project.mjs";

/** The text of the settings that the reference gives for a dialect, with this build and this log. */
export function documentedSettings(dialect, log) {
  const { code } = EXAMPLES.find(
    ({ page, code }) => page === "reference/agents.md" && code.includes(`--from ${dialect} `),
  );
  return code.replaceAll("toolpact hook", `${process.execPath} ${BIN} hook`).replace(/~\/\.\w+\/toolpact\.jsonl/g, log);
}

/** Those settings, with this policy and a scratch log. */
export function documentedHooks(dialect, policy) {
  const log = join(scratch(), "hooks.jsonl");
  const text = documentedSettings(dialect, log).replaceAll("/path/to/project/policy.json", policy);
  return { settings: JSON.parse(text), log, pairs: () => toolpact(["pairs", log, "--json"]).json };
}
