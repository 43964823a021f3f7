import type { HookEvent } from "./pairer";

/** Whether an event starts a call, in Claude Code's vocabulary. */
export function startsCall({ hook_event_name }: HookEvent): boolean {
  return hook_event_name === "PreToolUse";
}

/** Whether an event is a call's result, in Claude Code's vocabulary. */
export function endsCall({ hook_event_name }: HookEvent): boolean {
  return hook_event_name === "PostToolUse" || hook_event_name === "PostToolUseFailure";
}
