import { join } from "node:path";
import { run } from "../support/programs.mjs";
import { E2E, scratch } from "../support/project.mjs";
import { scriptedApi } from "../support/scripted-api.mjs";
import { serve } from "./serve.mjs";

const BINARY = join(E2E, `hosts/node_modules/opencode-${process.platform}-${process.arch}/bin/opencode`);

function opencode(cwd, args, baseURL = "http://127.0.0.1:9", model = "scripted") {
  const config = {
    model: `anthropic/${model}`,
    provider: { anthropic: { options: { baseURL }, models: { [model]: {} } } },
  };
  const switches = {
    OPENCODE_DISABLE_MODELS_FETCH: "1",
    OPENCODE_DISABLE_AUTOUPDATE: "1",
    OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
    OPENCODE_ENABLE_EXA: "1",
    OPENCODE_EXPERIMENTAL_LSP_TOOL: "1",
  };
  return run(BINARY, args, {
    cwd,
    env: { ...process.env, ...switches, PWD: cwd, OPENCODE_CONFIG_CONTENT: JSON.stringify(config) },
  });
}

async function timed(root, name, input) {
  const started = performance.now();
  const result = await opencode(root, [
    "debug",
    "agent",
    "build",
    "--pure",
    "--tool",
    name,
    "--params",
    JSON.stringify(input),
  ]);
  return { ...result, ms: performance.now() - started };
}

async function schemasFor(model) {
  const api = await scriptedApi();
  await opencode(scratch(), ["run", "--pure", "go"], `${api.url}/v1`, model);
  return Object.fromEntries(
    api.requests.find((request) => request.tools).tools.map((tool) => [tool.name, tool.input_schema]),
  );
}

serve({
  async schemas() {
    // This model is offered apply_patch in place of edit and write.
    return { ...(await schemasFor("gpt-5.5")), ...(await schemasFor("scripted")) };
  },
  async call(root, { name, input }, isTimed) {
    const { status, stdout, stderr, ms } = await timed(root, name, input);
    if (status !== 0) return { isError: true, text: stderr, ms: 0 };
    const { output, metadata } = JSON.parse(stdout).result;
    // Each call starts the program anew; that time is not the tool's.
    const startUp = isTimed ? (await timed(root, "bash", { command: "true" })).ms : 0;
    return { isError: Boolean(metadata?.exit), text: output, ms: ms - startUp };
  },
});
