import { obtain } from "../json/record";
import type { Decision } from "../policy/control-policy";
import { counted } from "../text/printable";
import { section } from "../text/table";

export const NO_OPINION = "no opinion";
export const NOT_JUDGED = "not judged";

const VERDICTS = ["allow", "ask", "deny", NO_OPINION, NOT_JUDGED];

/** An allow that took several rules names them all, with this between them. */
const RULE_SEPARATOR = ", ";

interface Tally {
  count: number;
  cells: string[];
}

/** Sums up a replay: what each rule decided, and which rules decided nothing. */
export class ReplayTotals {
  private readonly byVerdict = new Map<string, number>();
  private readonly byRule = new Map<string, Tally>();
  private readonly ruleIds: ReadonlySet<string>;
  private readonly idleRules: Set<string>;

  constructor(ruleIds: readonly string[] = []) {
    this.ruleIds = new Set(ruleIds);
    this.idleRules = new Set(ruleIds);
  }

  addDecided({ behavior, rule = "" }: Decision): void {
    this.countVerdict(behavior);
    for (const id of this.rulesIn(rule)) {
      this.idleRules.delete(id);
      obtain(this.byRule, `${behavior} ${id}`, () => ({ count: 0, cells: [behavior, id] })).count++;
    }
  }

  addUndecided(verdict: typeof NO_OPINION | typeof NOT_JUDGED): void {
    this.countVerdict(verdict);
  }

  /** How many calls got each verdict. */
  verdicts(): Record<string, number> {
    return Object.fromEntries(VERDICTS.map((one) => [one.replace(" ", "_"), this.byVerdict.get(one) ?? 0]));
  }

  lines(): string[] {
    const total = [...this.byVerdict.values()].reduce((sum, count) => sum + count, 0);
    const counts = VERDICTS.filter((one) => this.byVerdict.has(one)).map((one) => `${this.byVerdict.get(one)} ${one}`);
    return [
      counted(total, "call") + (total > 0 ? `: ${counts.join(", ")}` : ""),
      ...section("Totals by rule:", commonestFirst(this.byRule)),
      ...section(
        "Rules that never fired:",
        [...this.idleRules].map((id) => [id]),
      ),
    ];
  }

  private countVerdict(verdict: string): void {
    this.byVerdict.set(verdict, (this.byVerdict.get(verdict) ?? 0) + 1);
  }

  /** A rule's own name may hold the separator, so the longest known name is taken each time. */
  private rulesIn(names: string): string[] {
    const pieces = names.split(RULE_SEPARATOR);
    const rules: string[] = [];
    while (pieces.length > 0) {
      const last = pieces.findLastIndex((_, end) => this.ruleIds.has(pieces.slice(0, end + 1).join(RULE_SEPARATOR)));
      if (last < 0) return [names];
      rules.push(pieces.splice(0, last + 1).join(RULE_SEPARATOR));
    }
    return rules;
  }
}

function commonestFirst(tallies: ReadonlyMap<string, Tally>): string[][] {
  return [...tallies.values()].sort((a, b) => b.count - a.count).map(({ count, cells }) => [String(count), ...cells]);
}
