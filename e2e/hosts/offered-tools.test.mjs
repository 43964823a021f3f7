import { runOpenCode } from "../support/agents/opencode.mjs";
import { checkOfferedTools } from "../support/offered-tools.mjs";
import { scratch } from "../support/project.mjs";

checkOfferedTools("OpenCode", { host: "opencode", expected: "bash" }, async () => {
  const { api } = await runOpenCode({ cwd: scratch(), policy: "guardrails", steps: [] });
  return api.requests[0].tools.map(({ name }) => name);
});
