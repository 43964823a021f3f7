import { pathText } from "../history/entry-parts";
import type { HistoryPart } from "../history/entry-reading";
import type { History } from "../history/history";
import type { StoredHistory } from "../history/stored-history";
import { Part } from "../history/view";
import { obtain, type JsonObject } from "../json/record";
import { InputError } from "../text/input-error";
import { suggest } from "../text/suggest";
import { judge, type Judged } from "./judge";
import type { Fault, Rule, Severity } from "./rule";
import { RULES } from "./rule-list";

/** A fault in a history. */
export interface Finding {
  /** The rule's id. */
  rule: string;
  /** Only an error fails `check`. */
  severity: Severity;
  /** Its place in the input, such as `messages[2].content[0]` or `line 12`. */
  location: string;
  /** What is wrong. */
  message: string;
}

/** A change that a repair made. */
export interface Change {
  /** The rule's id. */
  rule: string;
  /** Its place in the input. */
  location: string;
  /** What was wrong, and what was done. */
  message: string;
  /** Whether the change could be wrong. */
  guess: boolean;
  /** Set if it comes before signed thinking, which some models then reject. */
  warning?: string;
}

// A mend can uncover a fault, as when a result that is now text stands before another.
// The limit only makes sure that a fault in a rule can't hang a caller.
const MAX_ROUNDS = 10;

const BEFORE_THINKING =
  "this comes before signed thinking, which a model that binds thinking to its prefix may then reject";

/** A finding, and its place in the input's order: its line, or in a list its index. */
export interface PlacedFinding {
  finding: Finding;
  position: number;
}

/** The entry that a fault is at, as it was read; undefined for a line that holds none. */
function indexOf({ at }: Fault): number | undefined {
  if (typeof at === "number") return undefined;
  return at instanceof Part ? at.source.index : at.index;
}

/** The position of the entry with this index, as a {@link PlacedFinding} has it. */
export function positionOf({ lines, log }: StoredHistory, index: number): number {
  return log?.positions[index] ?? lines?.lineOf[index] ?? index;
}

/** Makes a function that says where a fault is. It reads an entry again only once, however many faults that has. */
function locator({ format, list, placeOf }: StoredHistory): (fault: Fault) => string {
  const partsByIndex = new Map<number, readonly HistoryPart[]>();
  return (fault) => {
    const { at, inside = "" } = fault;
    if (typeof at === "number") return `line ${at}`;
    const index = indexOf(fault)!;
    // A line is place enough, also where a transcript's lines are given as a list.
    if (!(at instanceof Part) || !list || format.traits?.isTranscript) return placeOf(index);
    const parts = obtain(partsByIndex, index, () => format.read(list[index] as JsonObject)!.parts);
    return placeOf(index) + pathText(parts[at.position]!.path) + inside;
  };
}

function placed(stored: StoredHistory, found: Iterable<readonly [Rule, Judged[]]>): PlacedFinding[] {
  const locate = locator(stored);
  const findings = [...found].flatMap(([rule, faults]) =>
    faults.map((fault) => ({
      finding: {
        rule: rule.id,
        severity: fault.severity,
        location: locate(fault),
        message: fault.message,
      },
      position: typeof fault.at === "number" ? fault.at : positionOf(stored, indexOf(fault)!),
    })),
  );
  return findings.sort((a, b) => a.position - b.position);
}

/** Every fault, with its position, in the order of the input. */
export function placeFaults(history: History, stored: StoredHistory): PlacedFinding[] {
  return placed(
    stored,
    RULES.map((rule) => [rule, judge(rule, history, stored.mend)]),
  );
}

/** Every fault, in the order of the input. */
export function findFaults(history: History, stored: StoredHistory): Finding[] {
  return placeFaults(history, stored).map(({ finding }) => finding);
}

function leftWhole(finding: Finding): Finding {
  return { ...finding, message: `${finding.message}, and a repair would leave no message` };
}

/** Mends the view until no rule can do more. If it gives no change, the view must not be written. */
export function mendFaults(history: History, stored: StoredHistory): { changes: Change[]; remaining: Finding[] } {
  const ids = RULES.map(({ id }) => id);
  const unknown = stored.mend?.find((id) => !ids.includes(id));
  if (unknown !== undefined) throw new InputError("mend", `unknown rule "${unknown}". ${suggest(unknown, ids)}`);
  const locate = locator(stored);
  const changes: Change[] = [];
  const lastThinking = history.byKind.signedThinking.at(-1)?.source.index ?? -1;
  const left = new Map<Rule, Judged[]>();
  const asRead = new Map<Rule, Judged[]>();
  const hadMessages = history.turns.length > 0;
  // Stops once every rule in a row has had nothing to mend.
  for (let step = 0, quiet = 0; quiet < RULES.length; step++) {
    if (step === RULES.length * MAX_ROUNDS) return { changes, remaining: findFaults(history, stored) };
    const rule = RULES[step % RULES.length]!;
    const faults = judge(rule, history, stored.mend);
    left.set(rule, faults);
    if (step < RULES.length) asRead.set(rule, faults);
    quiet++;
    for (const fault of faults) {
      if (!fault.mend) continue;
      const { guess = false, at } = fault;
      // A result is moved to its call, which may come earlier than the result did.
      const earliest = Math.min(
        indexOf(fault) ?? Infinity,
        (at instanceof Part && at.partner?.source.index) || Infinity,
      );
      const location = locate(fault);
      const message = `${fault.message}: ${fault.mend()}${guess ? " (a guess)" : ""}`;
      changes.push({
        rule: rule.id,
        location,
        message,
        guess,
        ...(earliest < lastThinking && { warning: BEFORE_THINKING }),
      });
      quiet = 0;
    }
    history.refresh();
    // No provider takes a history with no message, and an empty file is none at all.
    if (hadMessages && history.turns.length === 0) {
      const found = placed(stored, asRead.set(rule, faults));
      return { changes: [], remaining: found.map(({ finding }) => leftWhole(finding)) };
    }
  }
  return { changes, remaining: placed(stored, left).map(({ finding }) => finding) };
}
