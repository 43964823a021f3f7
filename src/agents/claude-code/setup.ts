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
  obstacle({ folder, readText }) {
    const file = `${folder}/settings.json`;
    if (isPlainJson(readText(file)?.trim() || "{}")) return undefined;
    return {
      cause: `Claude Code skips ${file}, with all its hooks, since it is not plain JSON.`,
      fix: "Take the comments and trailing commas out of that file.",
    };
  },
};

function isPlainJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
