import { isRecord, nonEmpty } from "../json/record";
import { callIdOf, hookAttachmentOf, resultIdOf, type Entry } from "./entry";

/** The id of the tool call that an entry speaks of, or null. */
export function getToolUseId(entry: Entry): string | null {
  if (!isRecord(entry)) return null;
  switch (entry.type) {
    case "assistant":
      return callIdOf(entry) ?? null;
    case "user":
      return nonEmpty(entry.sourceToolUseID) ?? resultIdOf(entry) ?? null;
    case "progress":
      return nonEmpty(entry.toolUseID) ?? null;
    case "system":
      return (entry.subtype === "informational" && nonEmpty(entry.toolUseID)) || null;
    default:
      return nonEmpty(hookAttachmentOf(entry)?.toolUseID) ?? null;
  }
}
