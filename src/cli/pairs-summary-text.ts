import { repeatsText } from "../sources/call-identities";
import { counted, printable } from "../text/printable";
import { section, table } from "../text/table";
import { startAndEnd } from "../timeline/cut-text";
import { durationText } from "../timeline/duration-text";
import type { Summary } from "./pairs-summary";

const TOOL_WIDTH = 40;
const MOST_SESSIONS = 20;

/** A summary as a person reads it. */
export function summaryLines(summary: Summary): string[] {
  const { calls, files, failures, denials, ended, repeats } = summary;
  const sessions = summary.sessions_with_findings;
  return [
    ...toolTable(summary),
    `${counted(calls, "call")} in ${counted(files, "file")}: ${counted(failures, "failure")}, ${counted(denials, "denial")}`,
    ...(ended > 0 ? [`For ${counted(ended, "call")}, the file does not show whether it failed.`] : []),
    ...(repeats > 0 ? [repeatsText(repeats)] : []),
    ...section(
      "Commonest failures:",
      summary.commonest_failures.map(({ count, tool_name, error, input_summary }) => [
        String(count),
        shortName(tool_name),
        (error || "no message") + (input_summary && ` (${count > 1 ? "first: " : ""}${input_summary})`),
      ]),
    ),
    ...section(
      "Slowest calls:",
      summary.slowest_calls.map(({ duration_ms, tool_name, input_summary, file }) => [
        durationText(duration_ms),
        shortName(tool_name),
        input_summary,
        file,
      ]),
    ),
    ...section(
      "Sessions with findings, which `toolpact check` explains:",
      sessions
        .slice(0, MOST_SESSIONS)
        .map(({ errors, warnings, file }) => [`${counted(errors, "error")}, ${counted(warnings, "warning")}`, file]),
    ),
    ...(sessions.length > MOST_SESSIONS ? [`  and ${sessions.length - MOST_SESSIONS} more`] : []),
  ];
}

function toolTable({ tools }: Summary): string[] {
  if (tools.length === 0) return [];
  const rows = tools.map(({ tool_name, calls, failures, denials, duration_ms, timed_calls }) => [
    printable(shortName(tool_name)),
    ...[calls, failures, denials].map(String),
    durationText(duration_ms) + (timed_calls > 0 && timed_calls < calls ? ` (${timed_calls} of ${calls} timed)` : ""),
  ]);
  return [...table([["TOOL", "CALLS", "FAILURES", "DENIALS", "TIME"], ...rows]), ""];
}

/** The tools of one MCP server differ only at the end of their names. */
function shortName(tool: string): string {
  return tool.length > TOOL_WIDTH ? startAndEnd(tool, TOOL_WIDTH - 1, "…") : tool;
}
