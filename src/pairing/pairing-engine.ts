import { compileCondition } from "../json/condition";
import { listWithFields } from "../json/expectation";
import { fieldAt } from "../json/field-path";
import { isRecord, nonEmpty } from "../json/record";
import { compileAt } from "../json/rule-error";
import { CallLedger, type CallFacts, type Closing, type Ending } from "./call-ledger";
import type { HookEvent, Pairer, PairTracker, ToolPair } from "./pairer";
import { pairingFaults } from "./pairing-faults";
import type { CloserRule, PairingPack } from "./pairing-pack";

/** Compiles a pairing pack. */
export function compilePairer(pack: PairingPack, source: string): Pairer {
  const { fields, starts, closers = [] } = pack;
  const inputFields = fields.input ?? ["tool_input"];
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

  function factsOf(event: HookEvent, id: string): CallFacts {
    return {
      session: read(event, fields.session),
      id,
      tool: nonEmpty(read(event, fields.tool)),
      input: read(event, inputFields),
    };
  }

  function endingOf(post: HookEvent, status: ToolPair["status"]): Ending {
    const duration = read(post, fields.duration);
    return { post, status, duration_ms: Number.isFinite(duration) ? (duration as number) : null };
  }

  function closingOf(rule: CloserRule, event: HookEvent): Closing {
    if (rule.closes === "session") return { all: true };
    if (rule.closes === "listed") {
      const list = fieldAt(event, rule.list!);
      const items = Array.isArray(list) ? list.filter(isRecord) : [];
      return { ids: items.map((item) => read(item, fields.id)) };
    }
    const agent = read(event, fields.agent);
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
        const id = nonEmpty(read(event, fields.id));
        if (id !== undefined) {
          if (starts.includes(kind)) return ledger.start(factsOf(event, id), read(event, fields.agent), event);
          const rule = ends.find((end) => end.event === kind && end.holds((field) => fieldAt(event, field)));
          if (rule) return ledger.end(factsOf(event, id), endingOf(event, rule.status));
        }
        const closer = closers.find((rule) => rule.event === kind);
        return closer ? ledger.close(read(event, fields.session), closingOf(closer, event), kind) : [];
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

function read(event: HookEvent, names: readonly string[] = []): unknown {
  for (const name of names) {
    const value = fieldAt(event, name);
    if (value != null) return value;
  }
  return undefined;
}
