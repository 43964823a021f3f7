// Each kind of work, with its limit. Each is a row of the table in docs/reference/performance.md.
import { ms } from "./timing.mjs";

const ratio = (title, beside, most) => ({
  title,
  beside,
  unit: "",
  limit: most && `≤ ${most}`,
  holds: (figure) => !most || figure <= most,
});
const under = (title, limit, unit) => ({ title, unit, limit: `< ${limit}${unit}`, holds: (figure) => figure < limit });

export const WORK = {
  pairsOfSessions: ratio("`pairs`, 100 sessions", "Parsing", 2),
  decideOfSessions: ratio("`decide --policy guardrails`, the same", "Parsing", 3),
  pairs: ratio("`pairs`, 100 MB", "Parsing", 3.3),
  largePairs: ratio("`pairs`, 1 GB", "100 MB", 12),
  pairsMemory: under("`pairs`, 1 GB: memory", 300, " MB"),
  repairMemory: under("`check`, `repair`, 1 GB: memory", 400, " MB"),
  convert: ratio("`convert`, 100 MB", "Parsing", 5),
  convertMemory: under("`convert`, 100 MB: memory", 600, " MB"),
  repairHistory: ratio("`repairHistory`, 1,000 messages", "`JSON.stringify`", 1.3),
  // pi's function makes one pass for a few faults, so the ratio has no limit.
  repairBesidePi: ratio("`repairHistory`, 100,000", "pi's `transformMessages`"),
  growth: ratio("Tenfold entries, rules or calls", "Onefold", 15),
  bridge: ratio("Bridge, 100 KB streamed", "pi's `parseStreamingJson`", 0.01),
  hook: ratio("`hook`", "`node -e 0`", 2),
  uncachedHook: ratio("`hook`, no compiled code", "`node -e 0`"),
  hookBesidePeer: ratio("`hook` with `guardrails`", "cc-safety-net's", 0.8),
  idleHook: under("Installed hook, unguarded project", 10, " ms"),
  doctor: under("`doctor`", 15, " s"),
  conform: under("`conform`, slowest pack", 5, " s"),
  trackerMemory: under("Tracker's heap, 1,000,000 calls", 10, " MB"),
  policyMemory: under("Policy's heap, 60,000 paths", 2, " MB"),
};

/** One case of a kind of work, such as one format, and its figure. */
export const measured = (work, name, figure) => ({ work, name, figure });

/** The same, where the figure is the ratio of two times. */
export const compared = (work, name, ours, theirs) =>
  measured(work, `${name} (${ms(ours)} beside ${ms(theirs)})`, ours / theirs);
