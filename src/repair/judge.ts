import type { History } from "../history/history";
import type { RuleLevel } from "../history/history-format";
import { Part } from "../history/view";
import type { Fault, Rule, Severity } from "./rule";

/** A fault, as grave as it is in this history. It has a `mend` only if that is to be made. */
export interface Judged extends Fault {
  severity: Severity;
}

const MILDEST_FIRST: RuleLevel[] = ["off", "doubt", "warning", "error"];

/**
 * Finds a rule's faults, and settles how grave each is.
 *
 * @param asked - The rules whose doubtful faults are to be mended too.
 */
export function judge(rule: Rule, history: History, asked: readonly string[] = []): Judged[] {
  const { levels = {} } = history.traits;
  const ruleLevel = levels[rule.id] ?? rule.severity;
  if (ruleLevel === "off") return [];
  return rule.find(history).flatMap((fault): Judged | [] => {
    const { at, levelKey, onlyRejected = rule.onlyRejected } = fault;
    let level = (levelKey === undefined ? undefined : levels[levelKey]) ?? milder(ruleLevel, fault.severity);
    let { message } = fault;
    if (level === "off") return [];
    if (onlyRejected && typeof at !== "number" && history.wasTaken(at instanceof Part ? at.item : at)) {
      level = "doubt";
      message += ", though a later answer shows that it was taken";
    }
    const isHeldBack = (level === "doubt" || fault.onRequest) && !asked.includes(rule.id);
    if (isHeldBack && (fault.mend || fault.onRequest)) message += ` (to mend it: --mend ${rule.id})`;
    const severity = level === "error" ? "error" : "warning";
    return { ...fault, message, severity, mend: isHeldBack ? undefined : fault.mend };
  });
}

function milder(one: RuleLevel, other: RuleLevel = one): RuleLevel {
  return MILDEST_FIRST.indexOf(one) < MILDEST_FIRST.indexOf(other) ? one : other;
}
