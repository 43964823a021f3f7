import { codex } from "../codex.mjs";
import { documentedHooks } from "../documented-hooks.mjs";
import { customCall, functionCall } from "../responses-api.mjs";

function patchOf(path, content) {
  const lines = content.trimEnd().split("\n");
  return ["*** Begin Patch", `*** Add File: ${path}`, ...lines.map((line) => `+${line}`), "*** End Patch"].join("\n");
}

export default {
  name: "Codex",
  async run({ cwd, policy, steps }) {
    const { settings, pairs } = documentedHooks("codex", policy);
    const script = steps.map(({ command, write, content }, index) => [
      command
        ? functionCall(`call${index}`, "exec_command", { cmd: command })
        : customCall(`call${index}`, "apply_patch", patchOf(write, content)),
    ]);
    const { status, stderr } = await codex(script, { cwd, hooks: settings });
    if (status !== 0) throw new Error(`Codex failed: ${stderr}`);
    return pairs();
  },
};
