import type { Toolpact } from "../container/create-toolpact";
import { dialectOf } from "../dialects/dialect-of";
import type { EventDialect, HookReply } from "../dialects/event-dialect";
import { unknownCall } from "../dialects/to-hook-events";
import type { GuardedCall } from "../guard/guard";
import { carriesCall } from "../history/unread-calls";
import { isRecord, nonEmpty, type JsonObject } from "../json/record";
import type { HookEvent } from "../pairing/pairer";
import { sourceOf } from "../policy/call-source";
import type { Decision } from "../policy/control-policy";
import { createGuard } from "./guard-on-disk";
import { InputError } from "../text/input-error";
import { suggest } from "../text/suggest";

/** What a line asks of the hook. */
export type Request =
  | { asks: "nothing" }
  | { asks: "refusal"; problem: string }
  | { asks: "decision"; dialect: EventDialect; calls: HookEvent[] };

/** Reads a line in the dialect that `from` names, or else in the one that knows it. */
export function requestOf(line: JsonObject, dialects: readonly EventDialect[], from?: string): Request {
  const dialect =
    from === undefined ? dialectOf(dialects, line) : senderOf(line, dialects, dialectNamed(dialects, from));
  if (!dialect) return refusedIfCall(line, unknownCall(dialects));

  // Some hosts copy another's events, and would run the call if they got its reply. A later dialect is the narrower.
  const narrower = dialectOf(dialects.slice(dialects.indexOf(dialect) + 1), line);
  if (narrower && !dialect.recognises(line))
    return refusedIfCall(line, `the event is in the dialect "${narrower.name}", but --from names "${dialect.name}"`);

  const calls = dialect.toEvents(line).filter((event) => event.hook_event_name === "PreToolUse");
  if (!dialect.reply) {
    const problem = `the event carries a tool call, but its dialect "${dialect.name}" has no reply for a hook`;
    return calls.length > 0 ? { asks: "refusal", problem } : refusedIfCall(line, problem);
  }
  if (calls.length > 0) return { asks: "decision", dialect, calls };
  if (dialect.recognises(line)) return { asks: "nothing" };
  return refusedIfCall(line, `the event carries a tool call, but the dialect "${dialect.name}" does not know it`);
}

/** What the policies decided of a line, and how its host is told. */
export interface Answer {
  decision: Decision | undefined;
  reply: HookReply;
  /** The folder in which the session began, where the line's own `cwd` is another. A replay needs it. */
  sessionFolder?: string;
  /** A search's arguments with the guarded files left out. A result that has no id is known by them. */
  narrowedInput?: JsonObject;
}

/** The answer to a line, or undefined if it needs none. It throws where a call can't be judged. */
export function answerTo(line: JsonObject, toolpact: Toolpact, from?: string, session?: string): Answer | undefined {
  const request = requestOf(line, toolpact.dialects, from);
  if (request.asks === "nothing") return undefined;
  if (request.asks === "refusal") throw new InputError("stdin", request.problem);

  const { dialect } = request;
  const calls = request.calls.map(callOf);
  const sessionFolder = sessionFolderOf(dialect) ?? session;
  const guard = createGuard({ toolpact, host: dialect.host, cwd: sessionFolder ?? calls[0]!.cwd });
  const decision = guard.decide(calls, dialect.canAsk);
  const isElsewhere = sessionFolder !== calls[0]!.cwd;
  const narrowedInput = calls.length === 1 ? guard.narrow(calls[0]!, decision) : undefined;
  const reply = replyIn(dialect, decision, line, narrowedInput);
  return { decision, reply, narrowedInput, ...(isElsewhere && { sessionFolder }) };
}

/** The folder in which the session began, if the host tells it apart from the folder of a call. */
function sessionFolderOf({ projectVariable, startsInSessionFolder }: EventDialect): string | undefined {
  const named = projectVariable && nonEmpty(process.env[projectVariable]);
  return named ?? (startsInSessionFolder ? process.cwd() : undefined);
}

/** A dialect's reply. It throws if there is none, or if it has the wrong shape. */
export function replyIn(
  dialect: EventDialect,
  decision: Decision | undefined,
  line: JsonObject,
  narrowedInput?: JsonObject,
): HookReply {
  const reply: unknown = dialect.reply?.(decision, line, narrowedInput);
  if (isReply(reply)) return reply;
  throw new InputError(dialect.name, "reply must give {stdout?: string, stderr?: string, exitCode?: 0 to 255}");
}

/** The dialect of the host that sent a line to the hook of `named`, which another host may run too. */
function senderOf(line: JsonObject, dialects: readonly EventDialect[], named: EventDialect): EventDialect {
  const borrowers = dialects.filter(({ runsHooksOf }) => runsHooksOf === named.name);
  return dialectOf(borrowers, line) ?? named;
}

function dialectNamed(dialects: readonly EventDialect[], name: string): EventDialect {
  const dialect = dialects.find((one) => one.name === name);
  if (dialect) return dialect;
  const names = dialects.map((one) => one.name);
  throw new InputError("--from", `unknown dialect "${name}". ${suggest(name, names)}`);
}

function refusedIfCall(line: JsonObject, problem: string): Request {
  return carriesCall(line) ? { asks: "refusal", problem } : { asks: "nothing" };
}

function callOf(event: HookEvent): GuardedCall {
  const name = nonEmpty(event.tool_name);
  const input = event.tool_input;
  if (name === undefined || !isRecord(input)) throw new InputError("stdin", "the event lacks tool_name or tool_input");
  return { name, input, cwd: nonEmpty(event.cwd) ?? process.cwd(), ...sourceOf(event) };
}

/** A promise, or a decision in the place of a reply, would print nothing and so let the call run. */
function isReply(value: unknown): value is HookReply {
  if (!isRecord(value) || value instanceof Promise) return false;
  const { stdout = "", stderr = "", exitCode = 0, ...others } = value;
  const isExitCode = typeof exitCode === "number" && Number.isInteger(exitCode) && exitCode >= 0 && exitCode <= 255;
  return typeof stdout === "string" && typeof stderr === "string" && isExitCode && Object.keys(others).length === 0;
}
