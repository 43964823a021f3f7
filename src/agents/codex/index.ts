import { agentPlugin } from "../agent-plugin";

/** Codex CLI. */
export const codex = agentPlugin({
  name: "codex",
  mapping: () => require("#packs/codex"),
  hook: { "codex-hooks": () => require("#packs/codex-hooks") },
  streams: { "codex-stream": () => require("#packs/codex-stream") },
  format: () => (require("./format") as typeof import("./format")).codex,
});
