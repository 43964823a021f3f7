import { hookAttachmentOf, type Entry } from "../conversation/entry";
import { listOf, nonEmpty, own, type JsonObject } from "../json/record";
import { durationText } from "./duration-text";
import { shownText } from "./fields";
import type { HookFault } from "./model";

const HOOK_MARKS = new Map<unknown, HookFault["mark"]>([
  ["hook_non_blocking_error", "hook failed"],
  ["hook_error_during_execution", "hook failed"],
  ["hook_cancelled", "hook failed"],
  ["hook_blocking_error", "hook blocked"],
  ["hook_stopped_continuation", "hook blocked"],
]);

/** The hooks that failed or objected, as an entry in Claude Code's vocabulary tells of them. */
export function hookFaultsOf(entry: Entry): HookFault[] {
  const hook = hookAttachmentOf(entry);
  const mark = HOOK_MARKS.get(hook?.type);
  if (hook && mark) {
    const name = nonEmpty(hook.hookName) ?? nonEmpty(hook.hookEvent) ?? "hook";
    const command = nonEmpty(hook.command ?? own(hook.blockingError, "command"));
    return [{ mark, name, command, error: [hookOutput(hook), endingOf(hook)].filter(Boolean).join(" ") }];
  }
  if (!Array.isArray(entry.hookErrors)) return [];
  // The summary of the Stop hooks does not say whose error each is.
  const commands = listOf(entry.hookInfos).flatMap((info) => nonEmpty(own(info, "command")) ?? []);
  const command = commands.length > 1 ? `one of: ${commands.join(" · ")}` : commands[0];
  return entry.hookErrors.map((error) => ({ mark: "hook failed", name: "Stop", command, error: shownText(error) }));
}

/** What a hook said. */
export function hookOutput({ content, blockingError, message, stderr, stdout }: JsonObject): string {
  return shownText(content || own(blockingError, "blockingError") || message || stderr || stdout).trim();
}

function endingOf({ type, timedOut, timeoutMs, exitCode }: JsonObject): string {
  if (timedOut) return typeof timeoutMs === "number" ? `(timed out after ${durationText(timeoutMs)})` : "(timed out)";
  if (type === "hook_cancelled") return "(cancelled)";
  return typeof exitCode === "number" ? `(exit code ${exitCode})` : "";
}
