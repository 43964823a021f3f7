import { join } from "node:path";
import { E2E, scratch } from "../support/project.mjs";
import { serve } from "./serve.mjs";

const { Config, ReadManyFilesTool } = await import(
  join(E2E, "hosts/node_modules/@google/gemini-cli-core/dist/index.js")
);

async function registryIn(root) {
  const config = new Config({
    sessionId: "s",
    targetDir: root,
    cwd: root,
    model: "gemini-2.5-pro",
    debugMode: false,
    usageStatisticsEnabled: false,
    useWriteTodos: true,
  });
  await config.initialize();
  // write_file wants a model client to exist, though it asks it nothing.
  await config.refreshAuth("gemini-api-key", "dummy");
  const registry = config.getToolRegistry();
  // The CLI runs this tool for a prompt's `@path`, and does not offer it to the model unasked.
  registry.registerTool(new ReadManyFilesTool(config, config.getMessageBus()));
  return registry;
}

serve({
  async schemas() {
    const tools = (await registryIn(scratch())).getFunctionDeclarations();
    return Object.fromEntries(tools.map((tool) => [tool.name, tool.parametersJsonSchema]));
  },
  async call(root, { name, input }) {
    const tool = (await registryIn(root)).getTool(name);
    const started = performance.now();
    const result = await tool.build(input).execute({ abortSignal: new AbortController().signal });
    const text = typeof result.llmContent === "string" ? result.llmContent : JSON.stringify(result.llmContent);
    // A command that it blocks gets no error flag, and would pass for one that ended in time.
    const neverRan = String(result.returnDisplay).startsWith("Blocked:");
    // A command that fails is flagged in `data`, not in `error`.
    return { isError: Boolean(result.error ?? result.data?.isError), text, neverRan, ms: performance.now() - started };
  },
});
