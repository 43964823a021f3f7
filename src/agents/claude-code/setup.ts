import type { AgentSetup } from "../agent-setup";

/** Claude Code reads no project's settings from a subfolder, so its hooks go in the user's. */
export const setup: AgentSetup = {
  files: [
    {
      kind: "hooks",
      file: "settings.json",
      at: ["hooks"],
      judge: {
        events: ["PreToolUse", "PreSkillShellCommand"],
        // An earlier version skips the whole file, with the user's own rules, if it has an event that it does not know.
        since: { PreSkillShellCommand: "2.1.101" },
        entry: { hooks: [{ type: "command", command: "$COMMAND", onFailure: "block" }] },
      },
      log: {
        events: ["PostToolUse", "PostToolUseFailure", "PostToolBatch", "SessionEnd"],
        since: { PostToolBatch: "2.1.101" },
        entry: { hooks: [{ type: "command", command: "$COMMAND" }] },
      },
    },
  ],
};
