// pi 1.10.0 with its own Anthropic provider, so that the bridge has no part in it.
import assert from "node:assert/strict";
import { join } from "node:path";
import { environment, pi } from "../programs.mjs";
import { ROOT, scratch, toolpact } from "../project.mjs";
import { scriptedApi, use } from "../scripted-api.mjs";

/** One run of pi with the extension loaded, and another provider on the scripted API. */
export function piWithAnotherProvider(version, args, { api, env, ...options }) {
  const provider = { baseUrl: api.url, api: "anthropic-messages", apiKey: "dummy", models: [{ id: "scripted" }] };
  const PI_CODING_AGENT_DIR = scratch({ "models.json": { providers: { other: provider } } });
  return pi(version, ["-e", ROOT, "--provider", "other", "--model", "scripted", ...args], {
    env: environment(api, { PI_CODING_AGENT_DIR, ...env }),
    extension: null,
    ...options,
  });
}

const callOf = ({ command, write, content }, index) =>
  write ? use(`call${index}`, "write", { path: write, content }) : use(`call${index}`, "bash", { command });

export default {
  name: "pi",
  async run({ cwd, policy, steps }) {
    const api = await scriptedApi(steps.map((step, index) => [callOf(step, index)]));
    const log = join(scratch(), "hooks.jsonl");
    const env = { TOOLPACT_POLICY: policy, TOOLPACT_LOG: log };
    const { status, stderr } = await piWithAnotherProvider("1.10.0", ["-p", "go"], { api, cwd, env });
    assert.deepEqual([status, api.requests.length], [0, steps.length + 1], stderr);
    return toolpact(["pairs", "--json", log]).json;
  },
};
