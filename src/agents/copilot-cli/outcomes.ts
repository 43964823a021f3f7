import type { ResultPart } from "../../history/entry-reading";
import { asDouble } from "../../json/exact-numbers";
import { own, type JsonObject } from "../../json/record";

const SHELL_TOOL = /^(read_|write_)?(bash|powershell)$/;
/** The last line of a command's output: the first form up to 1.0.35 at least, the second in 1.0.102. */
const EXIT_LINE = /<(?:exited|[^<>\n]* completed) with exit code (-?\d+)>\s*$/;
const LONGEST_EXIT_LINE = 200;
const DENIAL_CODES: unknown[] = ["denied", "rejected"];
/** For errors that have no code. A bare "Permission denied" is the system's, about a call that ran. */
const DENIAL = /^(The user rejected|Denied by|Permission to run this tool was denied|Permission denied (and|because) )/;

/** How a `tool.execution_complete` says that its call ended. The tool's name is only in earlier events. */
export function endingOf(data: JsonObject, tool = ""): Pick<ResultPart, "isError" | "outcome"> {
  const { success, error } = data;
  if (success === false) {
    const isDenied = DENIAL_CODES.includes(own(error, "code")) || DENIAL.test(String(own(error, "message")));
    return { isError: true, outcome: isDenied ? "denied" : "failure" };
  }
  // For a command, `success` says only that it was started.
  const isShell = SHELL_TOOL.test(tool);
  const exitCode = statedExitCode(data) ?? (isShell ? exitCodeInOutput(own(data.result, "content")) : undefined);
  if (exitCode !== undefined) return { isError: exitCode !== 0, outcome: exitCode === 0 ? "success" : "failure" };
  return { isError: false, outcome: success === true && !isShell ? "success" : "unreported" };
}

function statedExitCode({ shellExecution, result }: JsonObject): number | undefined {
  const contents = own(result, "contents");
  return [shellExecution, ...(Array.isArray(contents) ? contents : [])]
    .map((holder) => asDouble(own(holder, "exitCode")))
    .find((code) => typeof code === "number");
}

function exitCodeInOutput(output: unknown): number | undefined {
  const match = typeof output === "string" && EXIT_LINE.exec(output.slice(-LONGEST_EXIT_LINE));
  return match ? Number(match[1]) : undefined;
}
