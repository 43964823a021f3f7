import { agentPlugin } from "../agent-plugin";

/** OpenCode. An extension guards it, in place of a hook. */
export const opencode = agentPlugin({
  agent: {
    name: "opencode",
    title: "OpenCode",
    program: "opencode",
    host: "opencode",
    folders: ["$XDG_CONFIG_HOME/opencode", "~/.config/opencode"],
    settings: [
      {
        folders: [
          "$OPENCODE_CONFIG_DIR",
          "$XDG_CONFIG_HOME/opencode",
          "~/.config/opencode",
          "~/.opencode",
          ".opencode",
        ],
        files: ["opencode.json", "opencode.jsonc", "config.json", "plugin", "plugins"],
      },
      { folders: ["$OPENCODE_CONFIG", "opencode.json", "opencode.jsonc"] },
    ],
  },
  mapping: () => require("#packs/opencode"),
  format: () => (require("./format") as typeof import("./format")).opencode,
  sessions: () => (require("./sessions") as typeof import("./sessions")).sessions,
  setup: () => (require("./setup") as typeof import("./setup")).setup,
  trial: () => (require("./trial") as typeof import("./trial")).trial,
});
