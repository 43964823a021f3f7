import { agentPlugin } from "../agent-plugin";

/** The pi coding agent. An extension guards it, in place of a hook. */
export const pi = agentPlugin({
  name: "pi",
  mapping: () => require("#packs/pi"),
  streams: { "pi-json": () => require("#packs/pi-json") },
  format: () => (require("./format") as typeof import("./format")).pi,
});
