import { hookAttachmentOf } from "../conversation/entry";
import { own } from "../json/record";
import { blockOf, textOf } from "./describe-entry";
import type { Mark } from "./model";
import type { Marked } from "./recording";

const HOOK_MARKS = new Map<unknown, Mark>([
  ["hook_non_blocking_error", "hook failed"],
  ["hook_error_during_execution", "hook failed"],
  ["hook_cancelled", "hook failed"],
  ["hook_blocking_error", "hook blocked"],
  ["hook_stopped_continuation", "hook blocked"],
]);

/** Where an agent records no decision, only the words of the result tell a denial from a failure. */
const DENIAL_WORDS = [
  // These are the words of older versions of Claude Code.
  /^(The user doesn't want to proceed with this tool use|Permission to use .* has been denied)/,
  // These are Codex's.
  /^((Command|Tool call) blocked by PreToolUse hook: |(patch|exec command) rejected by user$)/,
  // These are Gemini CLI's.
  /^Tool execution blocked: /,
];

/**
 * What an entry says went wrong.
 *
 * @param hasFailed - Whether the entry's call failed. Only Claude's own results carry a flag for that.
 */
export function marksOf(entry: Marked, hasFailed: boolean): Mark[] {
  const marks = [entry.shownMark, HOOK_MARKS.get(hookAttachmentOf(entry)?.type)];
  if (Array.isArray(entry.hookErrors) && entry.hookErrors.length > 0) marks.push("hook failed");
  if (isInterruption(entry)) marks.push("aborted");
  else if (isDenial(entry, hasFailed)) marks.push("denied");
  return marks.filter((mark) => mark !== undefined);
}

/** The result of a call that was interrupted may have the words of a denial, so this is asked first. */
function isInterruption({ toolCallEnded, toolDenialKind }: Marked): boolean {
  return toolDenialKind === "interrupted" || String(toolCallEnded).startsWith("stopped");
}

function isDenial(entry: Marked, hasFailed: boolean): boolean {
  const { type, is_error, content } = blockOf(entry);
  if (type !== "tool_result" || !(hasFailed || is_error === true)) return false;
  const decision = own(entry.permissionDecision, "decision");
  if (decision !== undefined) return decision === "reject";
  const text = textOf(content);
  return DENIAL_WORDS.some((words) => words.test(text));
}
