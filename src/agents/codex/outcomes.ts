import { leadingText } from "../../history/entry-parts";
import type { ResultOutcome, ResultPart } from "../../history/entry-reading";
import type { InnerCall } from "../../history/history-format";
import { own, type JsonObject } from "../../json/record";
import { parseArguments } from "../../formats/stored-fields";

// An output in a rollout has no flag for a failure, and each version of Codex tells of one somewhere else. No list of its
// errors can be whole, so a call is a success only where an event, an exit code or a tool's own receipt says so.

const END_EVENTS: unknown[] = ["exec_command_end", "patch_apply_end", "mcp_tool_call_end"];

/** The outcome that the payload of an `event_msg` line reports, if it reports one. */
export function resultInEvent(event: JsonObject): ResultPart | undefined {
  const isItem = event.type === "item_completed";
  if (!isItem && !END_EVENTS.includes(event.type)) return undefined;
  const report = isItem ? event.item : event;
  const id = own(report, isItem ? "id" : "call_id");
  const outcome = outcomeOfReport(report);
  if (typeof id !== "string" || !outcome) return undefined;
  return { type: "result", path: ["payload"], id, content: "", isError: outcome !== "success", outcome };
}

/** Codex cuts an output to about this length before a model gets it. An event has the whole. */
const LONGEST_SENT_OUTPUT = 40_000;

/** What an event says that a command or a patch gave, if that is whole and fit to be sent. */
export function endingInReport(report: JsonObject): InnerCall["ending"] {
  const outcome = outcomeOfReport(report);
  const streams = report.aggregated_output == null ? [report.stdout, report.stderr] : [report.aggregated_output];
  const outputs = streams.filter((stream) => typeof stream === "string");
  const text = outputs.join("");
  if (!outcome || outputs.length === 0 || text.length > LONGEST_SENT_OUTPUT) return undefined;
  return { text, isError: outcome !== "success" };
}

function outcomeOfReport(report: unknown): ResultOutcome | undefined {
  const status = own(report, "status");
  if (status === "declined") return "denied";
  const success = own(report, "success");
  const exit = outcomeOfExit(own(report, "exit_code"));
  const result = own(report, "result");
  const answer = own(result, "Ok");
  const hasMcpError = own(result, "Err") !== undefined || own(answer ?? result, "isError") === true;
  if (status === "failed" || exit === "failure" || success === false || hasMcpError) return "failure";
  return status === "completed" || exit === "success" || success === true || answer ? "success" : undefined;
}

function outcomeOfExit(code: unknown): ResultOutcome | undefined {
  if (typeof code !== "number") return undefined;
  return code === 0 ? "success" : "failure";
}

/** How an output with no header starts, by what it means. The first list that fits counts. */
const WORDINGS: [ResultOutcome, RegExp[]][] = [
  [
    "denied",
    [
      /^(Command|Tool call) blocked by PreToolUse hook: /,
      /^(patch |exec command )?rejected( by user| by configuration|: )/,
      /^(exec_command|write_stdin) failed\b.*\brejected by user/,
      /^user (rejected|cancelled) MCP tool call/,
      /^automatic approval review denied the action/,
    ],
  ],
  [
    "failure",
    [
      /^(Wall time: .*\n)?(command )?aborted( by user( after [\d.]+s)?)?$/,
      /^(apply_patch verification|exec_command|write_stdin|retry|resources\/[\w/]+) failed(: | for `)/,
      /^failed (in sandbox|to parse function arguments|to determine path to codex)/,
      /^(execution error|error|(MCP )?tool call error): /,
      /^command timed out after \d/,
      /^unsupported (custom tool )?call: /,
      /^unable to (resolve|locate|process) (referenced )?image /,
      /^\w+ handler received unsupported payload/,
    ],
  ],
  ["success", [/^Success\. Updated the following files:\n/, /^(Plan updated|attached local image path)$/]],
];

/** The first line of a script's header in code mode. One that is still running has no outcome yet. */
const SCRIPT_OUTCOMES = new Map<unknown, ResultOutcome>([
  ["Script completed", "success"],
  ["Script failed", "failure"],
  ["Script terminated", "failure"],
]);

const HEADER_START = /^(Command: |Chunk ID: |Wall time:? \d|Exit code: |Script (completed|failed|terminated|running))/;

/** What an output says of its call. */
type Ending = Pick<ResultPart, "outcome" | "durationMs">;

/** The outcome and the duration that an output itself tells, as far as it does. */
export function endingInOutput(output: unknown): Ending {
  const text = leadingText(output);
  // In 2025, the output of a command was JSON text with the exit code and the time in its `metadata`.
  const metadata = /^\{\s*"(output|metadata)":/.test(text) ? own(parseArguments(text), "metadata") : undefined;
  if (metadata) {
    const seconds = own(metadata, "duration_seconds");
    return { outcome: outcomeOfExit(own(metadata, "exit_code")), durationMs: millisecondsOf(seconds) };
  }
  const outcome = WORDINGS.find(([, starts]) => starts.some((start) => start.test(text)))?.[0];
  if (!outcome) return HEADER_START.test(text) ? endingInHeader(text) : {};
  const abort = /^(?:Wall time: |aborted by user after )([\d.]+)/.exec(text);
  return { outcome, durationMs: millisecondsOf(Number(abort?.[1])) };
}

/** Reads the lines before `Output:`. What follows is the command's own, and may look like anything. */
function endingInHeader(text: string): Ending {
  // The command, which may have any lines, stands before the chunk's id.
  const start = text.startsWith("Command: ") ? text.search(/^Chunk ID: \w+\nWall time: /m) : 0;
  // A patch that `exec_command` intercepts has a header of its own, inside one that has no exit code.
  const rest = text
    .slice(Math.max(start, 0))
    .replace(/^Wall time: .*\n(Original token count: .*\n)?Output:\n(?=Exit code: -?\d+\nWall time: )/, "");
  const end = rest.search(/^Output:/m);
  const header = end === -1 ? rest : rest.slice(0, end);
  const code = /^(?:Exit code:|Process exited with code) (-?\d+)$/m.exec(header)?.[1];
  const seconds = /^Wall time:? ([\d.]+) seconds/m.exec(header)?.[1];
  return {
    outcome: code === undefined ? SCRIPT_OUTCOMES.get(header.split("\n", 1)[0]) : outcomeOfExit(Number(code)),
    durationMs: millisecondsOf(Number(seconds)),
  };
}

function millisecondsOf(seconds: unknown): number | undefined {
  return typeof seconds === "number" && seconds >= 0 ? Math.round(seconds * 1000) : undefined;
}
