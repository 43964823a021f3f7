import type { AgentSetup, SetupMachine } from "../agent-setup";
import type { Diagnosis } from "../agent-trial";
import { distrust } from "./folder-trust";
import { setting } from "./settings";

/** Gemini CLI shows a hook by its name, and `hooksConfig.disabled` lists such names. */
const GUARD_NAME = "toolpact";

/** Hooks in the user's `settings.json`. */
export const setup: AgentSetup = {
  files: [
    {
      kind: "hooks",
      file: "settings.json",
      at: ["hooks"],
      judge: {
        events: ["BeforeTool"],
        entry: { hooks: [{ type: "command", name: GUARD_NAME, command: "$COMMAND" }] },
      },
      // Gemini CLI answers an `AfterAgent` hook that blocks with another request, so that event must only ever log.
      log: {
        events: ["AfterTool", "AfterAgent"],
        entry: { hooks: [{ type: "command", name: `${GUARD_NAME}-log`, command: "$COMMAND" }] },
      },
    },
  ],
  obstacle: (machine) => distrust(machine) ?? switchedOff(machine),
};

function switchedOff(machine: SetupMachine): Diagnosis | undefined {
  const [enabled] = setting(machine, "hooksConfig.enabled");
  if (enabled?.value === false)
    return {
      cause: `${enabled.file} switches all hooks off.`,
      fix: `Remove hooksConfig.enabled from ${enabled.file}.`,
    };
  const list = setting(machine, "hooksConfig.disabled").find(
    ({ value }) => Array.isArray(value) && value.includes(GUARD_NAME),
  );
  if (!list) return undefined;
  return {
    cause: `${list.file} disables toolpact's hook.`,
    fix: `Remove "${GUARD_NAME}" from hooksConfig.disabled in ${list.file}.`,
  };
}
