import { sameJson } from "../json/difference";
import { MOST_SHARING_AN_ID } from "../json/limits";
import { obtain } from "../json/record";
import type { HookEvent, ReleaseOptions, ToolPair } from "./pairer";

/** What an event says of its call. Whatever it doesn't say is undefined. */
export interface CallFacts {
  session: unknown;
  id: string;
  tool: string | undefined;
  input: unknown;
}

/** What a post adds to a pair. */
export type Ending = Pick<ToolPair, "post" | "status" | "duration_ms">;

/** The calls of one session that a closer closes. */
export type Closing = { all: true } | { agent: unknown } | { ids: unknown[] };

interface Call {
  pair: ToolPair;
  order: number;
  tool: string | undefined;
  input: unknown;
  agent: unknown;
  use: IdUse;
}

/** One use of an id. It nearly always has one call, but a model may give several calls of a turn the same id. */
interface IdUse {
  session: Session;
  id: string;
  /** Empty before the pre has come, and after the last call is released. */
  calls: Call[];
  earlyEnding?: Ending;
}

interface Session {
  key: unknown;
  /** Null for an id that is known for good, and whose calls are all released. */
  uses: Map<string, IdUse | null>;
  openByAgent: Map<unknown, Set<Call>>;
}

/** A released id, or a post with no pre, is remembered until at least this many more have come. */
const REMEMBERED_IDS = 1000;

/** The state of a tracker: which calls there are, and which of them an event belongs to. */
export class CallLedger {
  private readonly sessions = new Map<unknown, Session>();
  /** The calls that are not released, in the order of their pres. */
  private readonly held = new Set<Call>();
  private readonly closed = new Set<Call>();
  private posted: Call[] = [];
  private started = 0;
  /** The uses that have no calls, in two generations. The older is forgotten when the newer is full. */
  private idle: { newer: IdUse[]; older: IdUse[] } = { newer: [], older: [] };

  pairs(): ToolPair[] {
    return [...this.held].map((call) => call.pair);
  }

  start(facts: CallFacts, agent: unknown, pre: HookEvent): ToolPair[] {
    const { id, tool, input } = facts;
    const session = this.sessionOf(facts.session);
    const earlier = session.uses.get(id);
    if (earlier?.calls.some((call) => isOpen(call) && mayBeSame(call, facts))) return [];

    const use: IdUse = earlier?.calls.some(isOpen) ? earlier : { session, id, calls: [] };
    const pair: ToolPair = {
      pre,
      post: null,
      status: "in_progress",
      duration_ms: null,
      tool_use_id: id,
      tool_name: tool ?? "",
      closed_by: null,
    };
    const call = { pair, order: this.started++, tool, input, agent, use };
    use.calls = use === earlier ? [...use.calls.slice(1 - MOST_SHARING_AN_ID), call] : [call];
    session.uses.set(id, use);
    this.held.add(call);
    if (earlier?.earlyEnding) {
      const ending = earlier.earlyEnding;
      earlier.earlyEnding = undefined;
      return [this.finish(call, ending)];
    }
    obtain(session.openByAgent, agent, () => new Set()).add(call);
    return [pair];
  }

  end(facts: CallFacts, ending: Ending): ToolPair[] {
    const session = this.sessionOf(facts.session);
    const use = session.uses.get(facts.id);
    if (use === null) return [];
    if (!use) {
      const early = { session, id: facts.id, calls: [], earlyEnding: ending };
      session.uses.set(facts.id, early);
      this.idle.newer.push(early);
      return [];
    }
    const candidates = likeliest(use.calls, facts);
    const call = candidates.find(isOpen) ?? candidates.find((one) => this.closed.has(one));
    return call ? [this.finish(call, ending)] : [];
  }

  close(sessionKey: unknown, closing: Closing, closed_by: string): ToolPair[] {
    const session = this.sessions.get(sessionKey);
    if (!session || session.openByAgent.size === 0) return [];
    return inOrder(callsOf(session, closing).filter(isOpen)).map((call) => {
      this.closed.add(call);
      return update(call, call.pair, closed_by);
    });
  }

  release({ lossless = false }: ReleaseOptions = {}): ToolPair[] {
    if (lossless && this.posted.length === 0) return [];
    const ended = inOrder(lossless ? this.posted : [...this.posted, ...this.closed]);
    this.posted = [];
    for (const call of ended) {
      this.held.delete(call);
      this.closed.delete(call);
      const { use } = call;
      if (use.calls.some((other) => this.held.has(other))) continue;
      // The id stays known, or a second delivery of its post would pass for the early post of its next use.
      use.calls = [];
      if (!lossless) this.idle.newer.push(use);
      else if (use.session.uses.get(use.id) === use) use.session.uses.set(use.id, null);
    }
    if (!lossless && this.idle.newer.length >= REMEMBERED_IDS) this.forgetOlderIds();
    return ended.map((call) => call.pair);
  }

  private forgetOlderIds(): void {
    for (const use of this.idle.older) {
      const { session, id } = use;
      if (session.uses.get(id) !== use) continue;
      session.uses.delete(id);
      if (session.uses.size === 0 && session.openByAgent.size === 0) this.sessions.delete(session.key);
    }
    this.idle = { newer: [], older: this.idle.newer };
  }

  private finish(call: Call, ending: Ending): ToolPair {
    this.closed.delete(call);
    this.posted.push(call);
    return update(call, ending, null);
  }

  private sessionOf(key: unknown): Session {
    return obtain(this.sessions, key, () => ({ key, uses: new Map(), openByAgent: new Map() }));
  }
}

/** Ends or closes a call. A pair that was handed out is never changed: its successor takes its place. */
function update(call: Call, { post, status, duration_ms }: Ending, closed_by: string | null): ToolPair {
  const { openByAgent } = call.use.session;
  const open = openByAgent.get(call.agent);
  open?.delete(call);
  if (open?.size === 0) openByAgent.delete(call.agent);
  const { pre, tool_use_id, tool_name } = call.pair;
  call.pair = { pre, post, status, duration_ms, tool_use_id, tool_name, closed_by };
  return call.pair;
}

function callsOf({ uses, openByAgent }: Session, closing: Closing): Call[] {
  if ("ids" in closing) return [...new Set(closing.ids)].flatMap((id) => uses.get(id as string)?.calls ?? []);
  if ("agent" in closing) return [...(openByAgent.get(closing.agent) ?? [])];
  return [...openByAgent.values()].flatMap((open) => [...open]);
}

/** The calls that a post fits best. It need not fit any, since a hook may rewrite a call after its pre. */
function likeliest(calls: Call[], post: CallFacts): Call[] {
  if (calls.length < 2) return calls;
  const fits = [calls.filter((call) => mayBeSame(call, post)), calls.filter((call) => call.tool === post.tool)];
  return fits.find((found) => found.length > 0) ?? calls;
}

/** Only what both sides say can tell them apart. */
function mayBeSame(call: Call, facts: CallFacts): boolean {
  return agree(call.tool, facts.tool) && agree(call.input, facts.input);
}

function agree(one: unknown, other: unknown): boolean {
  return one === undefined || other === undefined || sameJson(one, other);
}

function isOpen({ pair }: Call): boolean {
  return pair.post === null && pair.closed_by === null;
}

function inOrder(calls: Call[]): Call[] {
  if (calls.length < 2) return calls;
  return calls.sort((a, b) => a.order - b.order);
}
