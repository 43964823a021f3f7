import { agentPlugin } from "../agent-plugin";

/** Codex CLI. */
export const codex = agentPlugin({
  agent: {
    name: "codex",
    title: "Codex CLI",
    program: "codex",
    host: "codex",
    folders: ["$CODEX_HOME", "~/.codex"],
    settings: [
      { folders: ["$CODEX_HOME", "~/.codex", ".codex"], files: ["hooks.json", "config.toml"] },
      { folders: ["/etc/codex"] },
    ],
  },
  mapping: () => require("#packs/codex"),
  hook: { "codex-hooks": () => require("#packs/codex-hooks") },
  streams: { "codex-stream": () => require("#packs/codex-stream") },
  setup: () => (require("./setup") as typeof import("./setup")).setup,
  sessions: () => (require("./sessions") as typeof import("./sessions")).sessions,
  trial: () => (require("./trial") as typeof import("./trial")).trial,
  format: () => (require("./format") as typeof import("./format")).codex,
});
