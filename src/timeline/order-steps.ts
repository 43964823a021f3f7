import type { Entry } from "../conversation/entry";
import type { Reorderer } from "../ordering/reorderer";
import { stepOfEntry } from "./from-entry";
import type { Step } from "./step";

/** The steps that a Reorderer shows, in its order. Their entries are numbered, because it may copy them. */
export function orderSteps(steps: readonly Step[], reorderer: Reorderer): Step[] {
  const entries = steps.map((step, toolpact_step) => ({ ...(step.entry ?? standInFor(step)), toolpact_step }));
  return reorderer.reorder(entries).map((entry) => steps[entry.toolpact_step as number] ?? stepOfEntry(entry));
}

/** A Reorderer's contract is in Claude Code's entries. This one only holds a step's place, and is never read back. */
function standInFor({ head, detail, callId }: Step): Entry {
  const message = (type: string, block: unknown) => ({ type, message: { content: [block] } });
  if (!head) return detail ? message("user", { type: "tool_result", tool_use_id: callId, content: detail.value }) : {};
  const { kind, label, text } = head;
  if (kind === "call") return message("assistant", { type: "tool_use", id: callId, name: label, input: detail?.value });
  if (kind === "thinking") return message("assistant", { type: "thinking", thinking: text });
  return kind === "note" ? { type: "system", subtype: label, content: text } : message(kind, { type: "text", text });
}
