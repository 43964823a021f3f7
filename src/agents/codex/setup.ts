import { listOf, own } from "../../json/record";
import type { AgentSetup, HookTrust } from "../agent-setup";

/** Codex skips, in silence, a hook whose hash is not in its config.toml. */
const trust: HookTrust = {
  file: "config.toml",
  at: ["hooks", "state"],
  field: "trusted_hash",
  keyPrefix: (file, event, index) => `${file}:${event.replace(/\B[A-Z]/g, "_$&").toLowerCase()}:${index}:`,
  folderVariable: "CODEX_HOME",
  // With these off, the server has nothing to fetch or send.
  args: ["app-server", "-c", "features.plugins=false", "-c", "features.apps=false", "-c", "analytics.enabled=false"],
  requests: [
    { id: 1, method: "initialize", params: { clientInfo: { name: "toolpact", version: "1" } } },
    { id: 2, method: "hooks/list", params: {} },
  ],
  hooksIn(line) {
    if (line.id !== 2) return undefined;
    const hooks = listOf(own(line.result, "data") ?? []).flatMap((folder) => listOf(own(folder, "hooks") ?? []));
    return hooks.map((hook) => ({
      key: String(own(hook, "key")),
      hash: String(own(hook, "currentHash")),
      command: String(own(hook, "command")),
    }));
  },
};

/** Codex's hooks, and their trust. */
export const setup: AgentSetup = {
  files: [
    {
      kind: "hooks",
      file: "hooks.json",
      at: ["hooks"],
      judge: {
        events: ["PreToolUse"],
        entry: { hooks: [{ type: "command", command: "$COMMAND", onFailure: "block" }] },
      },
      log: { events: ["PostToolUse", "Stop"], entry: { hooks: [{ type: "command", command: "$COMMAND" }] } },
      trust,
    },
  ],
};
