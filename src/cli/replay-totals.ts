import { inputSummary } from "../conversation/input-summary";
import { nonEmpty, obtain } from "../json/record";
import type { ToolCall } from "../mapping/tool-mapping";
import type { Decision } from "../policy/control-policy";
import { counted, printable, shorten } from "../text/printable";
import { table } from "../text/table";

export const NO_OPINION = "no opinion";
export const NOT_JUDGED = "not judged";

const VERDICTS = ["allow", "ask", "deny", NO_OPINION, NOT_JUDGED];
const MOST_KINDS_SHOWN = 10;
const KIND_WIDTH = 60;

/** An allow that took several rules names them all, with this between them. */
const RULE_SEPARATOR = ", ";

interface Tally {
  count: number;
  cells: string[];
}

/** Sums up a replay: what each rule decided, which rules decided nothing, and what no rule covers. */
export class ReplayTotals {
  private readonly byVerdict = new Map<string, number>();
  private readonly byRule = new Map<string, Tally>();
  private readonly undecided = new Map<string, Tally>();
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

  /** @param call - In Claude's names, as a rule for it would be. */
  addUndecided(call: ToolCall): void {
    this.countVerdict(NO_OPINION);
    const kind = kindOf(call);
    obtain(this.undecided, kind, () => ({ count: 0, cells: [kind, inputSummary(call.input)] })).count++;
  }

  /** Counts a call that no policy was asked about, and so no rule could cover. */
  addUnasked(verdict: typeof NO_OPINION | typeof NOT_JUDGED): void {
    this.countVerdict(verdict);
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
      ...section("Commonest calls with no opinion:", commonestFirst(this.undecided).slice(0, MOST_KINDS_SHOWN)),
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

/** Calls count as alike if they have one tool and, for a command, start with the same program and subcommand. */
function kindOf({ name, input }: ToolCall): string {
  const command = nonEmpty(input.command);
  if (command === undefined) return shorten(name, KIND_WIDTH);
  // Agents put `cd FOLDER &&` before all sorts of commands, so it tells none apart.
  const [program, next = ""] = command
    .trim()
    .replace(/^cd\s+\S+\s*&&\s*/, "")
    .split(/\s+/, 2);
  return shorten(/^[a-z][a-z-]*$/.test(next) ? `${name}: ${program} ${next}` : `${name}: ${program}`, KIND_WIDTH);
}

function commonestFirst(tallies: ReadonlyMap<string, Tally>): string[][] {
  return [...tallies.values()].sort((a, b) => b.count - a.count).map(({ count, cells }) => [String(count), ...cells]);
}

function section(heading: string, rows: readonly string[][]): string[] {
  if (rows.length === 0) return [];
  return ["", heading, ...table(rows.map((row) => row.map(printable))).map((line) => `  ${line}`)];
}
