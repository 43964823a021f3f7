import type { ResultPart } from "../history/entry-reading";
import { own, type JsonObject } from "../json/record";
import { parseArguments } from "./stored-fields";

// An output in a rollout has no flag for a failure. Each version of Codex tells of one somewhere else.

const FAILED: unknown[] = ["failed", "declined"];
const END_EVENTS: unknown[] = ["exec_command_end", "patch_apply_end", "mcp_tool_call_end"];

/** The failure that the payload of an `event_msg` line reports, if it reports one. */
export function failureIn(event: JsonObject): ResultPart | undefined {
  const isItem = event.type === "item_completed";
  if (!isItem && !END_EVENTS.includes(event.type)) return undefined;
  const report = isItem ? event.item : event;
  const id = own(report, isItem ? "id" : "call_id");
  if (typeof id !== "string" || !hasFailed(report)) return undefined;
  return { type: "result", path: ["payload"], id, content: "", isError: true };
}

function hasFailed(report: unknown): boolean {
  const result = own(report, "result");
  return (
    FAILED.includes(own(report, "status")) ||
    exitedBadly(report) ||
    own(report, "success") === false ||
    own(result, "Err") !== undefined ||
    own(own(result, "Ok"), "isError") === true
  );
}

/** The headers that Codex puts before the output of a script or a command that failed. No event need tell of that. */
const FAILURE_HEADERS = [
  /^Script failed\nWall time/,
  /^Exit code: -?[1-9]\d*\nWall time/,
  /^(Chunk ID: \w+\n)?Wall time: .*\nProcess exited with code -?[1-9]/,
];

/** How Codex starts the output of a call that it never ran. It records no event for such a call. */
const REFUSALS = [
  /^(Command|Tool call) blocked by PreToolUse hook: /,
  /^(apply_patch verification|exec_command|write_stdin) failed: /,
  /^unsupported (custom tool )?call: /,
  /^failed to parse function arguments: /,
  /^(patch|exec command) rejected by user$/,
];

/** Whether an output itself tells of a failure. */
export function isFailedOutput(output: unknown): boolean {
  const text = Array.isArray(output) ? own(output[0], "text") : output;
  if (typeof text !== "string") return false;
  // In 2025, the output of a command was JSON text with the exit code in its `metadata`.
  if (text.startsWith('{"output":')) return exitedBadly(own(parseArguments(text), "metadata"));
  return [...FAILURE_HEADERS, ...REFUSALS].some((start) => start.test(text));
}

function exitedBadly(report: unknown): boolean {
  const code = own(report, "exit_code");
  return typeof code === "number" && code !== 0;
}
