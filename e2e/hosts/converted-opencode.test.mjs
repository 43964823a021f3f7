import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { environment, run } from "../support/programs.mjs";
import { E2E, ROOT, scratch, toolpact } from "../support/project.mjs";
import { resultsIn, scriptedApi, text, use } from "../support/scripted-api.mjs";

const BINARY = join(E2E, `hosts/node_modules/opencode-${process.platform}-${process.arch}/bin/opencode`);
const OFFLINE = { OPENCODE_DISABLE_MODELS_FETCH: "1", OPENCODE_DISABLE_AUTOUPDATE: "1", npm_config_offline: "true" };

const SOURCE = [
  { role: "user", content: "Look." },
  { role: "assistant", content: [use("a", "Read", { file_path: "/a.txt" }), use("b", "Bash", { command: "false" })] },
  {
    role: "user",
    content: [
      { type: "tool_result", tool_use_id: "a", content: "apples" },
      { type: "tool_result", tool_use_id: "b", content: "Exit code 1", is_error: true },
    ],
  },
  { role: "assistant", content: [text("Seen.")] },
];

test("the printed command resumes with the user's model, and the export has true outcomes", async () => {
  const api = await scriptedApi([[use("c", "bash", { command: "exit 3" }), use("d", "bash", { command: "rm a" })]]);
  const anthropic = { options: { baseURL: `${api.url}/v1` }, models: { scripted: {} } };
  const permission = { bash: { "*": "allow", "rm *": "deny" } };
  const cwd = scratch({
    "source.json": JSON.stringify(SOURCE),
    "opencode.json": JSON.stringify({ model: "anthropic/scripted", provider: { anthropic }, permission }),
  });
  const env = environment(api, { ...OFFLINE, PWD: cwd });
  env.PATH = `${env.HOME}/bin:${env.PATH}`;
  symlinkSync(BINARY, join(env.HOME, "bin/opencode"));
  const args = [join(ROOT, "dist/cli/bin.js"), "convert", "source.json", "--to", "opencode", "--json"];
  const converted = await run(process.execPath, args, { cwd, env });
  assert.deepEqual([converted.status, converted.stderr], [0, ""]);
  const { id, resume } = JSON.parse(converted.stdout);

  // The test has no terminal, so it gives its prompt to `run`.
  const headless = `${resume.replace("opencode --session", "opencode run --session")} "Go on."`;
  const resumed = await run("sh", ["-c", `${headless} && opencode export ${id} > export.json`], { cwd: env.HOME, env });
  assert.deepEqual([resumed.status, api.rejected, api.requests.length], [0, [], 2], resumed.stderr);
  const { a, b } = resultsIn(api.requests[0]);
  assert.deepEqual([a.content, b.content, b.is_error], ["apples", "Exit code 1", true]);
  const pairs = toolpact(["pairs", "--json", join(cwd, "export.json")]).json;
  assert.deepEqual(
    pairs.map((pair) => `${pair.tool_name} ${pair.denied ? "denied" : pair.status}`),
    ["read success", "bash failure", "bash failure", "bash denied"],
  );
});
