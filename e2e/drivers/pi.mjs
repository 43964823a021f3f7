import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { serve } from "./serve.mjs";

const folder = process.argv[2];
const pi = await import(join(folder, "dist/index.js"));
const ai = [join(folder, "node_modules", basename(dirname(folder)), "pi-ai"), join(folder, "../pi-ai")].find(
  existsSync,
);
const { validateToolArguments } = await import(join(ai, "dist/index.js"));
// 0.73.1 has no PowerShell tool.
const TOOLS = ["Read", "Write", "Edit", "Bash", "Grep", "Find", "Ls", "PowerShell"];
const toolsIn = (cwd) => TOOLS.flatMap((name) => pi[`create${name}Tool`]?.(cwd) ?? []);

serve({
  schemas: async () => Object.fromEntries(toolsIn("/").map((tool) => [tool.name, tool.parameters])),
  // The steps of pi's own agent loop.
  async call(root, { name, input }) {
    const tool = toolsIn(root).find((one) => one.name === name);
    const prepared = tool.prepareArguments?.(input) ?? input;
    const result = await tool.execute(
      "id",
      validateToolArguments(tool, { type: "toolCall", id: "id", name, arguments: prepared }),
    );
    return { isError: Boolean(result.isError), text: result.content.map((block) => block.text).join("\n") };
  },
});
