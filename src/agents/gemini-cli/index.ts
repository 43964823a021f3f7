import { agentPlugin } from "../agent-plugin";

/** Gemini CLI. */
export const geminiCli = agentPlugin({
  name: "gemini-cli",
  mapping: () => require("#packs/gemini-cli"),
  hook: { "gemini-cli-hooks": () => require("#packs/gemini-cli-hooks") },
  streams: { "gemini-cli-stream": () => require("#packs/gemini-cli-stream") },
});
