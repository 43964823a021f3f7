import { isRecord, type JsonObject } from "../json/record";
import type { HookEvent } from "../pairing/pairer";
import { shorten } from "../text/printable";

const MAX_STRING = 1000;

/** Whether a line is one of Claude Code's hook events, or an event of `pi --mode json`. */
export function isHookEvent({ hook_event_name, hook_event_type, type }: JsonObject): boolean {
  return (
    typeof (hook_event_name ?? hook_event_type) === "string" ||
    (typeof type === "string" && /^(agent_start|tool_execution_)/.test(type))
  );
}

/** Shortens an event's long strings in place: a log holds whole files, and pairing needs none of them. */
export function slimEvent(event: JsonObject, most = MAX_STRING): HookEvent {
  for (const [key, value] of Object.entries(event)) {
    if (typeof value === "string" && value.length > most)
      event[key] = `${shorten(value, most)} (${value.length} characters in all)`;
    else if (isRecord(value) || Array.isArray(value)) slimEvent(value as JsonObject, most);
  }
  return event;
}
