import { copiesSharing, type LoadedCopies } from "../loaded-copies";
import type { PiHandlers, PiSession } from "./pi-api";
import { PiSessionCalls } from "./pi-session-calls";

/** Hears pi's events, and hands those of each session to its guard, unless another copy of toolpact does. */
export class PiGuard {
  private current: PiSessionCalls | undefined;
  private copies: LoadedCopies;

  readonly handlers: PiHandlers = {
    session_start: (event) => {
      this.current = undefined;
      this.copies = copiesSharing(event ?? {});
      this.copies.list ??= this.list;
      // Only a copy that is loaded by hand has the provider, and only it knows what that has already asked about.
      if (this.list === undefined || !this.copies.judge) this.copies.judge = this;
    },
    agent_start: (_, session) => this.ownCalls(session)?.warnOfPolicy(),
    tool_execution_start: (event, session) => this.ownCalls(session)?.onStart(event),
    tool_call: (event, session) => this.ownCalls(session)?.onCall(event, session.signal),
    tool_execution_end: (event, session) => this.ownCalls(session)?.onEnd(event),
    agent_end: () => this.current?.onStop(),
  };

  /** @param list - The list of guarded projects, where the file that `install` wrote has loaded this copy. */
  constructor(private readonly list?: string) {
    // A program that embeds pi may send no `session_start`.
    this.copies = { list, judge: this };
  }

  /** The calls of the current session. */
  callsOf(session: PiSession): PiSessionCalls {
    this.current ??= new PiSessionCalls(process.env, session, this.copies.list);
    return this.current;
  }

  private ownCalls(session: PiSession): PiSessionCalls | undefined {
    return this.copies.judge === this ? this.callsOf(session) : undefined;
  }
}
