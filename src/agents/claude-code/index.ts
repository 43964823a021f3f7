import { agentPlugin } from "../agent-plugin";

/** Claude Code. It needs no mapping, since its tools' names are the common ones. */
export const claudeCode = agentPlugin({
  agent: {
    name: "claude-code",
    title: "Claude Code",
    program: "claude",
    folders: ["$CLAUDE_CONFIG_DIR", "~/.claude"],
    settings: [
      { folders: ["$CLAUDE_CONFIG_DIR", "~/.claude", ".claude"], files: ["settings.json", "settings.local.json"] },
      { folders: ["/etc/claude-code", "/Library/Application Support/ClaudeCode"] },
    ],
  },
  hook: { "claude-hooks": () => require("#packs/claude-hooks") },
  streams: { "claude-stream": () => require("#packs/claude-stream") },
  setup: () => (require("./setup") as typeof import("./setup")).setup,
  trial: () => (require("./trial") as typeof import("./trial")).trial,
  sessions: () => (require("./sessions") as typeof import("./sessions")).sessions,
  format: () => (require("./format") as typeof import("./format")).claudeCode,
});
