import { documentedHooks } from "../documented-hooks.mjs";
import { geminiCall } from "../gemini-api.mjs";
import { geminiCli } from "../gemini-cli.mjs";

export default {
  name: "Gemini CLI",
  async run({ cwd, policy, steps }) {
    const { settings, pairs } = documentedHooks("gemini-cli", policy);
    const script = steps.map(({ command, write, content }) => [
      command ? geminiCall("run_shell_command", { command }) : geminiCall("write_file", { file_path: write, content }),
    ]);
    const { status, stderr } = await geminiCli(script, { cwd, settings });
    if (status !== 0) throw new Error(`Gemini CLI failed: ${stderr}`);
    return pairs();
  },
};
