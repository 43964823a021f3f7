import { compileConditionOn } from "../json/condition";
import { listWithFields } from "../json/expectation";
import { fieldReader, firstFieldReader, type FieldReader } from "../json/field-path";
import { isRecord, listOf, nonEmpty } from "../json/record";
import { compileAt } from "../json/rule-error";
import { CallLedger, type CallFacts, type Closing, type Ending } from "./call-ledger";
import type { HookEvent, Pairer, PairTracker, ToolPair } from "./pairer";
import { pairingFaults } from "./pairing-faults";
import type { CloserRule, PairingPack } from "./pairing-pack";

/** A logger that is a shell script often writes its numbers as text. */
function durationOf(value: unknown): number | null {
  const duration = typeof value === "string" && value.trim() !== "" ? Number(value) : value;
  return Number.isFinite(duration) ? (duration as number) : null;
}

/** Compiles a pairing pack. */
export function compilePairer(pack: PairingPack, source: string): Pairer {
  const { fields, starts } = pack;
  const kindReaders = fields.kind.map(fieldReader);
  const read = {
    id: firstFieldReader(fields.id),
    tool: firstFieldReader(fields.tool),
    input: firstFieldReader(fields.input ?? ["tool_input"]),
    duration: firstFieldReader(fields.duration),
    session: firstFieldReader(fields.session),
    agent: firstFieldReader(fields.agent),
  };
  const closers = (pack.closers ?? []).map(({ event, closes, list }) => ({
    event,
    closes,
    readList: firstFieldReader(listOf(list)),
  }));
  const ends = pack.ends.map((rule, index) => ({
    event: rule.event,
    status: rule.status,
    holds: compileAt({ source, pointer: `/ends/${index}/when` }, () => compileConditionOn(rule.when, fieldReader)),
  }));

  const ruledKinds = new Set<unknown>([...starts, ...[...ends, ...closers].map((rule) => rule.event)]);

  // An event that came through a dialect has Claude's kind beside its host's, and a pack may have rules for either.
  function kindOf(event: HookEvent): string | undefined {
    for (const readKind of kindReaders) {
      const kind = readKind(event);
      if (ruledKinds.has(kind)) return kind as string;
    }
    return undefined;
  }

  function factsOf(event: HookEvent, id: string): CallFacts {
    return {
      session: read.session(event),
      id,
      tool: nonEmpty(read.tool(event)),
      input: read.input(event),
    };
  }

  function endingOf(post: HookEvent, status: ToolPair["status"]): Ending {
    return { post, status, duration_ms: durationOf(read.duration(post)) };
  }

  function closingOf(rule: Pick<CloserRule, "closes"> & { readList: FieldReader }, event: HookEvent): Closing {
    if (rule.closes === "session") return { all: true };
    if (rule.closes === "listed") {
      const list = rule.readList(event);
      const items = Array.isArray(list) ? list.filter(isRecord) : [];
      return { ids: items.map(read.id) };
    }
    const agent = read.agent(event);
    return rule.closes === "subagent" && agent === undefined ? { ids: [] } : { agent };
  }

  function track(): PairTracker {
    const ledger = new CallLedger();
    return {
      pairs: () => ledger.pairs(),
      release: (options) => ledger.release(options),
      push(event) {
        if (!isRecord(event)) return [];
        const kind = kindOf(event);
        if (kind === undefined) return [];
        const id = nonEmpty(read.id(event));
        if (id !== undefined) {
          if (starts.includes(kind)) return ledger.start(factsOf(event, id), read.agent(event), event);
          const rule = ends.find((end) => end.event === kind && end.holds(event));
          if (rule) return ledger.end(factsOf(event, id), endingOf(event, rule.status));
        }
        const closer = closers.find((rule) => rule.event === kind);
        return closer ? ledger.close(read.session(event), closingOf(closer, event), kind) : [];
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
