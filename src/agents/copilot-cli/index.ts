import { agentPlugin } from "../agent-plugin";

/** GitHub Copilot CLI. */
export const copilotCli = agentPlugin({
  agent: {
    name: "copilot-cli",
    title: "GitHub Copilot CLI",
    program: "copilot",
    host: "copilot-cli",
    folders: ["$COPILOT_HOME", "~/.copilot"],
    settings: [
      { folders: ["$COPILOT_HOME", "~/.copilot"], files: ["hooks", "settings.json", "config.json"] },
      { folders: [".github"], files: ["hooks", "copilot/settings.json", "copilot/settings.local.json"] },
      { folders: ["/etc/github-copilot"] },
    ],
  },
  mapping: () => require("#packs/copilot-cli"),
  hook: { "copilot-cli-hooks": () => require("#packs/copilot-cli-hooks") },
  format: () => (require("./format") as typeof import("./format")).copilotCli,
  setup: () => (require("./setup") as typeof import("./setup")).setup,
  trial: () => (require("./trial") as typeof import("./trial")).trial,
});
