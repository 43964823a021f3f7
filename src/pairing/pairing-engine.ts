import { compileCondition } from "../json/condition";
import { listWithFields } from "../json/expectation";
import { fieldAt } from "../json/field-path";
import { isRecord, nonEmpty, obtain } from "../json/record";
import { compileAt } from "../json/rule-error";
import type { HookEvent, Pairer, PairTracker, ToolPair } from "./pairer";
import { pairingFaults } from "./pairing-faults";
import type { CloserRule, PairingPack } from "./pairing-pack";

type Ending = Pick<ToolPair, "post" | "status" | "duration_ms">;

/** Calls are known by their index in the list of pairs. */
interface Session {
  latest: Map<string, number>;
  earlyEndings: Map<string, Ending>;
  openByAgent: Map<unknown, Set<number>>;
}

/** Compiles a pairing pack. */
export function compilePairer(pack: PairingPack, source: string): Pairer {
  const { fields, starts, closers = [] } = pack;
  const ends = pack.ends.map((rule, index) => ({
    ...rule,
    holds: compileAt({ source, pointer: `/ends/${index}/when` }, () => compileCondition(rule.when)),
  }));

  const ruledKinds = new Set<unknown>([...starts, ...[...ends, ...closers].map((rule) => rule.event)]);

  // An event that came through a dialect has Claude's kind beside its host's, and a pack may have rules for either.
  function kindOf(event: HookEvent): string | undefined {
    const kinds = fields.kind.map((name) => fieldAt(event, name));
    return kinds.find((kind): kind is string => ruledKinds.has(kind));
  }

  function track(): PairTracker {
    const pairs: ToolPair[] = [];
    const sessions = new Map<unknown, Session>();

    // A pair that was handed out is never changed: its successor takes its place.
    function update(
      session: Session,
      index: number,
      { post, status, duration_ms }: Ending,
      closed_by: string | null = null,
    ): ToolPair {
      const { pre, tool_use_id, tool_name } = pairs[index]!;
      session.openByAgent.get(read(pre, fields.agent))?.delete(index);
      const pair = { pre, post, status, duration_ms, tool_use_id, tool_name, closed_by };
      pairs[index] = pair;
      return pair;
    }

    function start(session: Session, id: string, pre: HookEvent): ToolPair[] {
      const latest = session.latest.get(id);
      if (latest !== undefined && isOpen(pairs[latest])) return [];
      const tool_name = nonEmpty(read(pre, fields.tool)) ?? "";
      const index = pairs.length;
      pairs.push({
        pre,
        post: null,
        status: "in_progress",
        duration_ms: null,
        tool_use_id: id,
        tool_name,
        closed_by: null,
      });
      session.latest.set(id, index);
      const ending = session.earlyEndings.get(id);
      if (ending) {
        session.earlyEndings.delete(id);
        return [update(session, index, ending)];
      }
      obtain(session.openByAgent, read(pre, fields.agent), () => new Set()).add(index);
      return [pairs[index]!];
    }

    function end(session: Session, id: string, post: HookEvent, status: ToolPair["status"]): ToolPair[] {
      const duration = read(post, fields.duration);
      const ending = { post, status, duration_ms: Number.isFinite(duration) ? (duration as number) : null };
      const index = session.latest.get(id);
      if (index === undefined) {
        obtain(session.earlyEndings, id, () => ending);
        return [];
      }
      return pairs[index]!.post ? [] : [update(session, index, ending)];
    }

    function closedCalls(session: Session, rule: CloserRule, event: HookEvent): number[] {
      if (rule.closes === "session") return [...session.openByAgent.values()].flatMap((open) => [...open]);
      if (rule.closes === "listed") {
        const list = fieldAt(event, rule.list!);
        const items = Array.isArray(list) ? list.filter(isRecord) : [];
        return [...new Set(items.flatMap((item) => session.latest.get(read(item, fields.id) as string) ?? []))];
      }
      const agent = read(event, fields.agent);
      return rule.closes === "subagent" && agent === undefined ? [] : [...(session.openByAgent.get(agent) ?? [])];
    }

    return {
      pairs: () => [...pairs],
      push(event) {
        if (!isRecord(event)) return [];
        const kind = kindOf(event);
        if (kind === undefined) return [];
        const id = nonEmpty(read(event, fields.id));
        const session = obtain(sessions, read(event, fields.session), newSession);
        if (id !== undefined) {
          if (starts.includes(kind)) return start(session, id, event);
          const ending = ends.find((rule) => rule.event === kind && rule.holds((field) => fieldAt(event, field)));
          if (ending) return end(session, id, event, ending.status);
        }
        const closer = closers.find((rule) => rule.event === kind);
        if (!closer) return [];
        return closedCalls(session, closer, event)
          .filter((index) => isOpen(pairs[index]))
          .sort((a, b) => a - b)
          .map((index) => update(session, index, pairs[index]!, kind));
      },
    };
  }

  return {
    profiles: pack.profiles,
    ruleFaults: pairingFaults(pack),
    examples: pack.examples?.map(({ description, events, pairs }) => ({
      description,
      op: "pair",
      input: { events },
      schema: listWithFields(pairs),
    })),
    track,
    pair(events) {
      const tracker = track();
      for (const event of events) tracker.push(event);
      return tracker.pairs();
    },
  };
}

function newSession(): Session {
  return { latest: new Map(), earlyEndings: new Map(), openByAgent: new Map() };
}

function isOpen(pair: ToolPair | undefined): boolean {
  return pair !== undefined && pair.post === null && pair.closed_by === null;
}

function read(event: HookEvent, names: readonly string[] = []): unknown {
  for (const name of names) {
    const value = fieldAt(event, name);
    if (value != null) return value;
  }
  return undefined;
}
