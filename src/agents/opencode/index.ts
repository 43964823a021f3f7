import { agentPlugin } from "../agent-plugin";

/** OpenCode. An extension guards it, in place of a hook. */
export const opencode = agentPlugin({
  name: "opencode",
  mapping: () => require("#packs/opencode"),
});
