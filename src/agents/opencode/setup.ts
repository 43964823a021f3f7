import type { AgentSetup } from "../agent-setup";

// OpenCode goes on without a plugin that throws as it starts, and would then run every call.
const source = `export async function toolpactPlugin(context) {
  try {
    return (await loadIfGuarded(context.directory))?.hooksFor(context, installed.list) ?? {};
  } catch (error) {
    return { "tool.execute.before": () => Promise.reject(error) };
  }
}
`;

/** OpenCode loads each file in its folder of plugins, so its settings stay as they are. */
export const setup: AgentSetup = {
  files: [{ kind: "module", file: "plugins/toolpact.js", entryPoint: "#dist/adapters/opencode/hooks", source }],
  obstacle({ env }) {
    if (!/^(1|true)$/i.test(env.OPENCODE_PURE ?? "")) return undefined;
    return { cause: "OPENCODE_PURE is set, so OpenCode loads no plugin.", fix: "unset OPENCODE_PURE" };
  },
};
