import { appendEvent } from "../io/append-event";
import type { JsonObject } from "../json/record";
import type { ToolCall } from "../mapping/tool-mapping";
import type { Decision } from "../policy/control-policy";
import { causeOf } from "../text/cause";
import { printable } from "../text/printable";

/** Tells one call from all others. */
export interface CallId {
  id: string;
  session?: string;
}

/** A call that a host is about to run. */
export interface LiveCall extends CallId, ToolCall {
  /** The ToolMapping that the tool's name belongs to. Absent where it is Claude's. */
  host?: string;
  /** The id of the call that made this one. */
  parent?: string;
}

/** How a call ended. */
export interface Outcome {
  isError: boolean;
  text: string;
}

interface OpenCall {
  call: LiveCall;
  /** When its pre event was written. Absent while it waits to be judged. */
  startedAt?: number;
}

const keyOf = ({ session, id }: CallId) => JSON.stringify([session, id]);

/** Writes a host's calls as a hook log, in Claude Code's events. It holds a call only until that ends. */
export class CallLog {
  private readonly open = new Map<string, OpenCall>();
  private hasWarned = false;

  /** @param file - With none, nothing is written. */
  constructor(
    private readonly file: string | undefined,
    private readonly cwd: string,
  ) {}

  /** Notes a call, so that it is logged even if the host fails it before it is judged. */
  announce(call: LiveCall): void {
    if (!this.open.has(keyOf(call))) this.open.set(keyOf(call), { call });
  }

  /** Logs a call, with what was decided of it. */
  start(call: LiveCall, decision?: Decision): void {
    this.open.set(keyOf(call), { call, startedAt: performance.now() });
    this.writeCall("PreToolUse", call, { toolpact_decision: decision });
  }

  /** Logs a call's outcome. A host may tell it again, so only the first counts. */
  end(id: CallId, { isError, text }: Outcome): void {
    const open = this.open.get(keyOf(id));
    if (!open) return;
    const { call, startedAt } = open;
    if (startedAt === undefined) this.start(call);
    this.open.delete(keyOf(id));
    const duration_ms = startedAt === undefined ? undefined : Math.round(performance.now() - startedAt);
    if (isError) this.writeCall("PostToolUseFailure", call, { error: text, duration_ms });
    else this.writeCall("PostToolUse", call, { tool_response: text, duration_ms });
  }

  /** Logs that a session's agent has stopped, which closes the calls that it left open. */
  stop(session: string | undefined): void {
    for (const [key, { call }] of this.open) if (call.session === session) this.open.delete(key);
    this.write({ hook_event_name: "Stop", session_id: session });
  }

  private writeCall(kind: string, call: LiveCall, fields: JsonObject): void {
    this.write({
      hook_event_name: kind,
      session_id: call.session,
      tool_name: call.name,
      tool_input: call.input,
      tool_use_id: call.id,
      parent_tool_use_id: call.parent,
      toolpact_host: call.host,
      ...fields,
    });
  }

  /** A log that can't be written stops no call, as with `toolpact hook`. */
  private write(event: JsonObject): void {
    if (this.file === undefined) return;
    try {
      appendEvent(this.file, { ...event, cwd: this.cwd });
    } catch (error) {
      // One warning is enough, since it lands in the middle of the host's screen.
      if (this.hasWarned) return;
      this.hasWarned = true;
      console.error(printable(`toolpact: warning: ${this.file}: an event was not logged: ${causeOf(error)}`));
    }
  }
}
