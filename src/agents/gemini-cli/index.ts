import { agentPlugin } from "../agent-plugin";

/** Gemini CLI. */
export const geminiCli = agentPlugin({
  agent: {
    name: "gemini-cli",
    title: "Gemini CLI",
    program: "gemini",
    host: "gemini-cli",
    folders: ["$GEMINI_CLI_HOME/.gemini", "~/.gemini"],
    settings: [
      {
        folders: ["$GEMINI_CLI_HOME/.gemini", "~/.gemini", ".gemini"],
        files: ["settings.json", "trustedFolders.json"],
      },
      { folders: ["$GEMINI_CLI_SYSTEM_SETTINGS_PATH", "$GEMINI_CLI_TRUSTED_FOLDERS_PATH", "/etc/gemini-cli"] },
    ],
  },
  format: () => (require("./format") as typeof import("./format")).geminiCliFormat,
  sessions: () => (require("./sessions") as typeof import("./sessions")).geminiCliSessions,
  mapping: () => require("#packs/gemini-cli"),
  hook: { "gemini-cli-hooks": () => require("#packs/gemini-cli-hooks") },
  streams: { "gemini-cli-stream": () => require("#packs/gemini-cli-stream") },
  setup: () => (require("./setup") as typeof import("./setup")).setup,
  trial: () => (require("./trial") as typeof import("./trial")).trial,
});
