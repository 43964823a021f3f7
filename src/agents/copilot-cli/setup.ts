import type { AgentSetup } from "../agent-setup";

/** Copilot CLI loads every file of this folder, so toolpact has one of its own. */
export const HOOK_FILE = "hooks/toolpact.json";

// A hook that times out lets the call run, so the limit is far above the hook's own deadline.
const entry = { type: "command", bash: "$COMMAND", timeoutSec: 600 };

/** What `install` adds to GitHub Copilot CLI. Its own spelling of the events keeps the tools' real names. */
export const setup: AgentSetup = {
  files: [
    {
      kind: "hooks",
      file: HOOK_FILE,
      initial: { version: 1 },
      at: ["hooks"],
      judge: { events: ["preToolUse"], entry },
      log: {
        events: [
          ...["postToolUse", "postToolUseFailure", "userPromptSubmitted"],
          ...["agentStop", "subagentStart", "subagentStop", "sessionEnd"],
        ],
        entry: { ...entry, timeoutSec: 30 },
      },
    },
  ],
};
