import fc from "fast-check";
import type { Entry } from "../../conversation/entry";
import { anyValue } from "./any-provider";

export const callOf = (id: unknown): Entry => ({
  type: "assistant",
  message: { content: [{ type: "tool_use", id, name: "Bash", input: {} }] },
});
export const resultOf = (id: unknown): Entry => ({
  type: "user",
  message: { content: [{ type: "tool_result", tool_use_id: id, content: "ok" }] },
});
export const hookOf = (toolUseID: unknown, hookEvent: string): Entry => ({
  type: "attachment",
  attachment: { type: "hook_success", hookEvent, toolUseID },
});
export const TEXT: Entry = { type: "assistant", message: { content: [{ type: "text", text: "x" }] } };

/** Gives each entry a uuid, so that a failure can say which one is out of place. */
export function numbered(entries: readonly Entry[], prefix = "e"): Entry[] {
  return entries.map((entry, index) => (entry?.type === undefined ? entry : { uuid: prefix + index, ...entry }));
}

const id = fc.constantFrom("a", "b");
const hookEvent = fc.constantFrom("PreToolUse", "PostToolUse", "PostToolUseFailure", "PermissionRequest", "Stop");

/** Split entries with orphans, repeated ids, API errors and malformed lines. */
export const messyEntries: fc.Arbitrary<Entry[]> = fc
  .array(
    fc.oneof(
      id.map(callOf),
      id.map(resultOf),
      fc.tuple(id, hookEvent).map(([one, event]) => hookOf(one, event)),
      id.map((parentToolUseID) => ({
        type: "progress",
        parentToolUseID,
        toolUseID: "p",
        data: { type: "bash_progress" },
      })),
      fc.constantFrom<Entry>(TEXT, { type: "system", subtype: "api_error" }, { type: "summary" }),
      fc.oneof(
        anyValue,
        fc.record({
          type: fc.constantFrom("user", "assistant", "attachment", "progress"),
          message: anyValue,
          attachment: anyValue,
        }),
      ),
    ) as fc.Arbitrary<Entry>,
    { maxLength: 12, size: "max" },
  )
  .map(numbered);
