import { join } from "node:path";
import { documentedSettings } from "../documented-hooks.mjs";
import { claude } from "../programs.mjs";
import { scratch, toolpact } from "../project.mjs";
import { scriptedApi, use } from "../scripted-api.mjs";

export default {
  name: "Claude Code",
  async run({ cwd, steps }) {
    const log = join(scratch(), "hooks.jsonl");
    // The documented settings name the project's policy.json.
    const settings = documentedSettings("claude-code", log);
    const script = steps.map(({ command, write, content }, index) => [
      command
        ? use(`call${index}`, "Bash", { command })
        : use(`call${index}`, "Write", { file_path: join(cwd, write), content }),
    ]);
    await claude(await scriptedApi(script), cwd, ["--settings", settings, "--allowedTools", "Bash,Write"]);
    return toolpact(["pairs", log, "--json"]).json;
  },
};
