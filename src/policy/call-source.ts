import { nonEmpty, own } from "../json/record";
import type { CallSource } from "./control-policy";

const FIELDS = ["session_id", "agent_id", "agent_type", "permission_mode"] as const;

/** What a call or a hook event says of where it comes from. */
export function sourceOf(callOrEvent: unknown): CallSource {
  const source: CallSource = {};
  for (const field of FIELDS) {
    const value = nonEmpty(own(callOrEvent, field));
    if (value !== undefined) source[field] = value;
  }
  return source;
}
