import { agentPlugin } from "../agent-plugin";

/** The pi coding agent. An extension guards it, in place of a hook. */
export const pi = agentPlugin({
  agent: {
    name: "pi",
    title: "pi",
    program: "pi",
    host: "pi",
    folders: ["$PI_CODING_AGENT_DIR", "~/.pi/agent"],
    settings: [{ folders: ["$PI_CODING_AGENT_DIR", "~/.pi/agent", ".pi"], files: ["settings.json", "extensions"] }],
  },
  mapping: () => require("#packs/pi"),
  streams: { "pi-json": () => require("#packs/pi-json") },
  format: () => (require("./format") as typeof import("./format")).pi,
  setup: () => (require("./setup") as typeof import("./setup")).setup,
  sessions: () => (require("./sessions") as typeof import("./sessions")).sessions,
  trial: () => (require("./trial") as typeof import("./trial")).trial,
});
