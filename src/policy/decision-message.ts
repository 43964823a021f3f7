import { nonEmpty } from "../json/record";
import type { Decision } from "./control-policy";

/** A decision's reason, for people. An ask needs one, so it gets a sentence where its rule has no message. */
export function messageOf({ behavior, message, rule }: Decision): string {
  if (behavior !== "ask") return message ?? "";
  return nonEmpty(message) ?? (rule ? `The rule "${rule}" asks for approval.` : "A policy asks for approval.");
}
