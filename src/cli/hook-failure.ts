import { composeToolpact } from "../container/create-toolpact";
import type { Plugin } from "../container/plugin";
import { dialectOf } from "../dialects/dialect-of";
import type { EventDialect, HookReply } from "../dialects/event-dialect";
import { FAILURE_RULE } from "../guard/failure";
import { noteText } from "../guard/probe";
import { probeReceipt } from "../io/probe-session";
import type { JsonObject } from "../json/record";
import type { Decision } from "../policy/control-policy";
import { printableLines } from "../text/printable";
import { replyIn, requestOf, type Answer } from "../sources/hook-verdict";

// Most hosts block on exit code 2 with a reason, and go on after any other. So what would be wrong use elsewhere must
// block here if it keeps a policy from deciding, and must not block otherwise.
const BLOCK = 2;
const NOTICE = 1;

/** What was known when the hook failed. */
export interface FailedRun {
  /** Whether the hook was meant to judge, and not only to log. */
  guards: boolean;
  /** The event, if it could be read. */
  line: JsonObject | undefined;
  /** The plugins, if they could be loaded. */
  plugins: readonly Plugin[];
  /** The value of `--from`. */
  from: string | undefined;
}

/** A message of the hook's own, as a line for stderr. */
export function notice(message: string): string {
  return `toolpact hook: ${printableLines(message)}\n`;
}

/** The answer of a hook that could not decide: a deny in the host's terms, wherever a call may be waiting. */
export function answerToFailure(message: string, run: FailedRun): Answer {
  const stderr = notice(message);
  if (!run.guards || !mayStartCall(run)) return { decision: undefined, reply: { stderr, exitCode: NOTICE } };
  const decision: Decision = { behavior: "deny", message, rule: FAILURE_RULE };
  const receipt = probeReceipt();
  const reason = receipt ? noteText(receipt, { failure: message }) : printableLines(message);
  const reply = refusalOfHost({ ...decision, message: reason }, run) ?? { exitCode: BLOCK };
  return { decision, reply: { stderr, ...reply } };
}

/** After a failure, only an event that is seen to need no decision goes unblocked. Blocking another can trap the agent. */
function mayStartCall(run: FailedRun): boolean {
  const { line, plugins, from } = run;
  if (!line) return true;
  try {
    const { dialects } = composeToolpact({ plugins });
    return requestOf(line, dialects, named(dialects, from)?.name).asks !== "nothing";
  } catch {
    // The plugins are at fault, so the built-in dialects are asked alone.
    return plugins.length === 0 || from !== undefined || mayStartCall({ ...run, plugins: [] });
  }
}

/** The host's own deny, if the host is known and its dialect has one that could block. */
function refusalOfHost(decision: Decision, { line = {}, plugins, from }: FailedRun): HookReply | undefined {
  try {
    const { dialects } = composeToolpact({ plugins });
    const shown = dialectOf(dialects, line);
    const dialect = shown?.runsHooksOf === from ? shown : (named(dialects, from) ?? shown);
    // The event and --from disagree, so nobody knows which host waits for the reply.
    if (shown && shown !== dialect) return undefined;
    const reply = dialect && replyIn(dialect, decision, line);
    return reply?.stdout || reply?.exitCode ? reply : undefined;
  } catch {
    // The dialect is at fault, or has no reply. The first failure is the one to report.
    return undefined;
  }
}

function named(dialects: readonly EventDialect[], from: string | undefined): EventDialect | undefined {
  return dialects.find(({ name }) => name === from);
}
