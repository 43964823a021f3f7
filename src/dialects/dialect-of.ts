import type { Condition } from "../json/condition";
import type { JsonObject } from "../json/record";
import type { EventDialect } from "./event-dialect";
import { shortlist, type Shortlist } from "./shortlist";

/** One way in which a dialect knows a line. `when` is the same test as data, if the dialect is a pack. */
export interface Recogniser {
  when?: Condition;
  holds(line: JsonObject): boolean;
}

/** The recognisers behind each `recognises` that was compiled from a pack. */
export const RECOGNISERS = new WeakMap<EventDialect["recognises"], () => readonly Recogniser[]>();

/** The recognisers of some dialects, in one shortlist, so that a line is not shown to each dialect in turn. */
interface Index {
  dialects: readonly EventDialect[];
  candidatesFor: Shortlist<Recogniser & { dialect: EventDialect }>;
}

/** Every line of every file of a run is asked of the same dialects. */
let latest: Index | undefined;

/** The dialect that knows a line. A later one is asked first, so that a plugin comes before the built-ins. */
export function dialectOf(dialects: readonly EventDialect[], line: JsonObject): EventDialect | undefined {
  if (!latest || !areSame(latest.dialects, dialects)) latest = indexOf(dialects);
  for (const { holds, dialect } of latest.candidatesFor(line)) if (holds(line)) return dialect;
  return undefined;
}

function areSame(some: readonly EventDialect[], others: readonly EventDialect[]): boolean {
  return some.length === others.length && some.every((dialect, index) => dialect === others[index]);
}

function indexOf(dialects: readonly EventDialect[]): Index {
  const recognisers = dialects.toReversed().flatMap((dialect) => {
    const own = RECOGNISERS.get(dialect.recognises)?.() ?? [{ holds: (line) => dialect.recognises(line) }];
    return own.map(({ when, holds }) => ({ when, holds, dialect }));
  });
  return { dialects: [...dialects], candidatesFor: shortlist(recognisers) };
}
