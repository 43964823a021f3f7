import assert from "node:assert/strict";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { environment, run } from "../programs.mjs";
import { E2E, ROOT, scratch, toolpact } from "../project.mjs";
import { scriptedApi, use } from "../scripted-api.mjs";

const BINARY = join(E2E, `hosts/node_modules/opencode-${process.platform}-${process.arch}/bin/opencode`);

// The two files that the docs tell a user to write.
const [, SECTION] = readFileSync(join(ROOT, "docs/reference/agents.md"), "utf8").split("\n## OpenCode\n");
const [MODULE, CONFIG] = Array.from(SECTION.matchAll(/^```.+\n([^]*?)^```/gm), ([, code]) => code);

/** One run of real OpenCode, with the documented plugin. */
export async function runOpenCode({ cwd, policy, steps }) {
  const callOf = ({ command, grep, write, content }) => {
    if (command) return ["bash", { command }];
    return grep ? ["grep", grep] : ["write", { filePath: join(cwd, write), content }];
  };
  const script = steps.map((step, index) => [use(`call${index}`, ...callOf(step))]);
  const api = await scriptedApi(script);
  const log = join(scratch(), "hooks.jsonl");
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(ROOT, join(cwd, "node_modules/toolpact"));
  writeFileSync(join(cwd, "opencode.json"), CONFIG);
  writeFileSync(join(cwd, "toolpact.mjs"), MODULE);
  const config = {
    model: "anthropic/scripted",
    provider: { anthropic: { options: { baseURL: `${api.url}/v1` }, models: { scripted: {} } } },
    permission: "allow",
  };
  const env = environment(api, {
    PWD: cwd,
    OPENCODE_CONFIG_CONTENT: JSON.stringify(config),
    OPENCODE_DISABLE_MODELS_FETCH: "1",
    OPENCODE_DISABLE_AUTOUPDATE: "1",
    OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
    // OpenCode tries to install its own plugin package before it loads any plugin, and goes on when that fails.
    npm_config_offline: "true",
    TOOLPACT_POLICY: policy,
    TOOLPACT_LOG: log,
  });
  // With a title given, no request is spent on making one.
  const { status, stderr } = await run(BINARY, ["run", "--title", "test", "go"], { cwd, env, timeout: 150_000 });
  assert.deepEqual([status, api.requests.length], [0, steps.length + 1], stderr);
  return { api, log };
}

export default {
  name: "OpenCode",
  async run(options) {
    const { log } = await runOpenCode(options);
    return toolpact(["pairs", "--json", log]).json;
  },
};
