import { leadingText } from "../../history/entry-parts";
import type { ResultOutcome, ResultPart } from "../../history/entry-reading";
import { nonEmpty, own } from "../../json/record";

/** A hook's block, a policy's denial, a question that nobody could be asked, and a person's no, new and old. */
const DENIALS = [
  /^Tool execution (blocked: |denied by policy)/,
  /^Tool execution for ".*" (denied by policy|requires user confirmation)/,
  /^\[Operation Cancelled\] (Reason: )?User (denied execution|did not allow tool call)/,
];

const WRAPPER = /^<untrusted_context>\n|\n<\/untrusted_context>$/g;
/** Older versions repeat the command first. */
const RAN_TO_ITS_END = /^(Output|Command): /;
const WAS_STOPPED = /^Command was (automatically )?cancelled/;
/** The lines after a command's output. Older versions write them all, with `0` or `(none)` for what went well. */
const FAILED =
  /\n(Exit Code: -?[1-9]\d*|Signal: [A-Z1-9]\w*)(\nSignal: .*)?(\nBackground PIDs: .*)?(\nProcess Group PGID: .*)?$/;
/** What an AfterTool hook adds to a result. */
const HOOK_CONTEXT = "\n\n<hook_context>";

/** How a call ended, where Gemini CLI's words say more than the key that they stand under. */
export function outcomeOf({ name, content, isError }: ResultPart): ResultOutcome | undefined {
  const response = Array.isArray(content) ? own(content[0], "response") : content;
  const text = nonEmpty(own(response, isError ? "error" : "output")) ?? leadingText(content);
  if (isError) return DENIALS.some((denial) => denial.test(text)) ? "denied" : undefined;
  if (name !== "run_shell_command") return undefined;
  // A command that fails stands under `output` too, and has the status `success`.
  const report = text.split(HOOK_CONTEXT)[0]!.replace(WRAPPER, "");
  if (WAS_STOPPED.test(report) || FAILED.test(report)) return "failure";
  return RAN_TO_ITS_END.test(report) ? "success" : "unreported";
}
