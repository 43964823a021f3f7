import { join } from "node:path";
import { loadPolicy } from "../../../dist/index.js";
import { agentQuery } from "../agent-query.mjs";
import { scriptedApi, use } from "../scripted-api.mjs";

export default {
  name: "Claude Agent SDK",
  async run({ cwd, policy, steps }) {
    const plugin = await loadPolicy(policy).catch((error) => error);
    if (plugin.name === "InputError") return [];

    const script = steps.map(({ command, write, content }, index) => [
      command
        ? use(`call${index}`, "Bash", { command })
        : use(`call${index}`, "Write", { file_path: join(cwd, write), content }),
    ]);
    return agentQuery(await scriptedApi(script), { cwd, allowedTools: ["Bash", "Write"] }, { plugins: [plugin] });
  },
};
