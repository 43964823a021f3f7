import type { Opened } from "../formats/history/opened";
import { Part } from "../formats/history/view";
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

/** The entry that a fault is at, as it was read. */
function indexOf({ at }: Fault): number {
  return typeof at === "number" ? -1 : at instanceof Part ? at.source.index : at.index;
}

function locate({ history, placeOf }: Opened, fault: Fault): string {
  const { at, inside = "" } = fault;
  if (typeof at === "number") return `line ${at}`;
  const place = placeOf(indexOf(fault));
  return at instanceof Part && !place.startsWith("line") && !history.format.tree
    ? place + history.format.dialect.pathOf(at) + inside
    : place;
}

function findingsOf(opened: Opened, found: readonly (readonly [Rule, Fault])[]): Finding[] {
  const findings = found.map(([{ id, severity }, fault]) => ({
    rule: id,
    severity: fault.severity ?? severity,
    location: locate(opened, fault),
    message: fault.message,
  }));
  const order = (finding: Finding) => Number(/\d+/.exec(finding.location));
  return findings.sort((a, b) => order(a) - order(b));
}

/** Every fault, in the order of the input. */
export function findFaults(opened: Opened): Finding[] {
  return findingsOf(
    opened,
    RULES.flatMap((rule) => rule.find(opened.history).map((fault) => [rule, fault] as const)),
  );
}

/** Mends the view until no rule can do more. */
export function mendFaults(opened: Opened): { changes: Change[]; remaining: Finding[] } {
  const { history } = opened;
  const changes: Change[] = [];
  const lastThinking = history.byKind.signedThinking.at(-1)?.source.index ?? -1;
  const left = new Map<Rule, Fault[]>();
  // Stops once every rule in a row has had nothing to mend.
  for (let step = 0, quiet = 0; quiet < RULES.length; step++) {
    if (step === RULES.length * MAX_ROUNDS) return { changes, remaining: findFaults(opened) };
    const rule = RULES[step % RULES.length]!;
    const faults = rule.find(history);
    left.set(rule, faults);
    quiet++;
    for (const fault of faults) {
      if (!fault.mend) continue;
      const { guess = false, at } = fault;
      // A result is moved to its call, which may come earlier than the result did.
      const earliest = Math.min(indexOf(fault), (at instanceof Part && at.partner?.source.index) || Infinity);
      const location = locate(opened, fault);
      const message = `${fault.message}: ${fault.mend()}${guess ? " (a guess)" : ""}`;
      changes.push({
        rule: rule.id,
        location,
        message,
        guess,
        ...(earliest >= 0 && earliest < lastThinking && { warning: BEFORE_THINKING }),
      });
      quiet = 0;
    }
    history.refresh();
  }
  return {
    changes,
    remaining: findingsOf(
      opened,
      [...left].flatMap(([rule, faults]) => faults.map((fault) => [rule, fault] as const)),
    ),
  };
}
