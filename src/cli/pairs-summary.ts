import { obtain } from "../json/record";
import { totalMs } from "../timeline/call-summary";
import type { ListedCall, Listing } from "./list-calls";

const MOST_LISTED = 10;

/** Where a call can be found. */
interface CallPlace {
  tool_name: string;
  input_summary: string;
  tool_use_id: string;
  file: string;
  session_id: string | null;
}

/** The counts of some calls. A denied call is no failure. */
export interface Totals {
  calls: number;
  failures: number;
  denials: number;
  /** The calls that are over, where the file does not show whether they failed. */
  ended: number;
}

interface ToolTotals extends Totals {
  tool_name: string;
  /** The sum of the durations that are known; null if none is. */
  duration_ms: number | null;
  /** How many of the calls have a duration. */
  timed_calls: number;
}

interface FileFindings {
  file: string;
  session_id: string | null;
  errors: number;
  warnings: number;
  rules: string[];
}

/** What `pairs --summary --json` prints. */
export interface Summary extends Totals {
  files: number;
  /** The copies of calls that were left out of every count. */
  repeats: number;
  tools: ToolTotals[];
  /** Each has the place of its first call. */
  commonest_failures: ({ count: number; error: string } & CallPlace)[];
  slowest_calls: ({ duration_ms: number } & CallPlace)[];
  sessions_with_findings: FileFindings[];
}

/** Sums up many recordings. Of each call it keeps only what a row of the table has. */
export class PairsSummary {
  private readonly calls = new Map<string | undefined, ListedCall>();
  private readonly withFindings: FileFindings[] = [];
  private files = 0;
  private repeats = 0;

  /** @param files - The file, or the files of a split log. */
  add({ calls, findings, session }: Listing, files: readonly string[]): void {
    this.files += files.length;
    for (const call of calls) {
      const earlier = this.calls.get(call.identity);
      if (earlier) this.repeats++;
      this.calls.set(call.identity, earlier ? merged(earlier, call) : call);
    }
    if (findings.length === 0) return;
    const errors = findings.filter(({ severity }) => severity === "error").length;
    const rules = [...new Set(findings.map(({ rule }) => rule))];
    const warnings = findings.length - errors;
    this.withFindings.push({ file: files[0]!, session_id: session ?? null, errors, warnings, rules });
  }

  result(): Summary {
    const calls = [...this.calls.values()];
    return {
      tools: grouped(calls, ({ tool_name }) => String(tool_name)).map(toolTotals),
      files: this.files,
      ...totalsOf(calls),
      repeats: this.repeats,
      commonest_failures: commonestFailures(calls),
      slowest_calls: calls
        .filter(({ facts }) => facts.durationMs !== null)
        .sort((a, b) => b.facts.durationMs! - a.facts.durationMs!)
        .slice(0, MOST_LISTED)
        .map((call) => ({ duration_ms: call.facts.durationMs!, ...placeOf(call) })),
      sessions_with_findings: this.withFindings.toSorted((a, b) => b.errors - a.errors),
    };
  }
}

/** From the least to the most that a copy can know: a file may end before the result, and only a log may show a denial. */
const OUTCOMES_BY_KNOWLEDGE = ["running", "no result", "ended", "success", "failure", "denied"];

/** The copy that knows more of how the call ended, with a duration if either has one. */
function merged(earlier: ListedCall, later: ListedCall): ListedCall {
  const knowledge = ({ facts }: ListedCall) => OUTCOMES_BY_KNOWLEDGE.indexOf(facts.outcome);
  const [kept, other] = knowledge(later) > knowledge(earlier) ? [later, earlier] : [earlier, later];
  kept.facts.durationMs ??= other.facts.durationMs;
  return kept;
}

/** The largest group comes first. */
function grouped(calls: readonly ListedCall[], keyOf: (call: ListedCall) => string): ListedCall[][] {
  const groups = new Map<string, ListedCall[]>();
  for (const call of calls) obtain(groups, keyOf(call), () => []).push(call);
  return [...groups.values()].sort((a, b) => b.length - a.length);
}

function totalsOf(calls: readonly ListedCall[]): Totals {
  const count = (outcome: string) => calls.filter(({ facts }) => facts.outcome === outcome).length;
  return { calls: calls.length, failures: count("failure"), denials: count("denied"), ended: count("ended") };
}

function toolTotals(calls: readonly ListedCall[]): ToolTotals {
  const timed = calls.map(({ facts }) => facts).filter(({ durationMs }) => durationMs !== null);
  const tool_name = String(calls[0]!.tool_name);
  return { tool_name, ...totalsOf(calls), duration_ms: totalMs(timed), timed_calls: timed.length };
}

function commonestFailures(calls: readonly ListedCall[]): Summary["commonest_failures"] {
  const failures = calls.filter(({ facts }) => facts.outcome === "failure");
  return grouped(failures, ({ tool_name, error = "" }) => JSON.stringify([tool_name, error]))
    .slice(0, MOST_LISTED)
    .map((group) => ({ count: group.length, error: group[0]!.error ?? "", ...placeOf(group[0]!) }));
}

function placeOf({ tool_name, input, tool_use_id, file, session }: ListedCall): CallPlace {
  return { tool_name: String(tool_name), input_summary: input, tool_use_id, file, session_id: session ?? null };
}
