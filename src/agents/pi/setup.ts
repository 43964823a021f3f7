import type { AgentSetup } from "../agent-setup";

// The extension asks at a session's start, since a session that is resumed may be of another folder than the process.
// It doesn't throw, since pi would then end, or run every call.
const source = `export default function (pi) {
  let handlers;

  async function handlersOf(folder) {
    try {
      return (await loadIfGuarded(folder))?.handlersFor(installed.list) ?? {};
    } catch (error) {
      return { tool_call: () => ({ block: true, reason: error.message }) };
    }
  }

  const events = ["session_start", "agent_start", "tool_execution_start", "tool_call", "tool_execution_end", "agent_end"];
  for (const name of events) {
    pi.on(name, async (event, session) => {
      if (name === "session_start" || !handlers) handlers = handlersOf(session.cwd);
      return (await handlers)[name]?.(event, session);
    });
  }
}
`;

/** pi loads each file in its folder of extensions. */
export const setup: AgentSetup = {
  files: [{ kind: "module", file: "extensions/toolpact.js", entryPoint: "#dist/adapters/pi/installed", source }],
};
