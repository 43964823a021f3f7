import type { AgentSetup } from "../agent-setup";

/** Copilot CLI loads every file of this folder, so toolpact has one of its own. */
export const HOOK_FILE = "hooks/toolpact.json";

// A hook that times out lets the call run, so the limit is far above the hook's own deadline.
const entry = { type: "command", bash: "$COMMAND", timeoutSec: 600 };

/**
 * What `install` adds to GitHub Copilot CLI. The events have Claude Code's names, so that a hook which was pasted into
 * `.claude/settings.json` gets the same lines, and a call is logged once.
 */
export const setup: AgentSetup = {
  files: [
    {
      kind: "hooks",
      file: HOOK_FILE,
      initial: { version: 1 },
      at: ["hooks"],
      judge: { events: ["PreToolUse"], entry },
      denial: (reason) => JSON.stringify({ permissionDecision: "deny", permissionDecisionReason: reason }),
      log: {
        events: ["PostToolUse", "PostToolUseFailure", "UserPromptSubmit", "Stop", "SubagentStop", "SessionEnd"],
        entry: { ...entry, timeoutSec: 30 },
      },
    },
  ],
};
