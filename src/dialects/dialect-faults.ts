import { covers } from "../json/covers";
import { sameJson } from "../json/difference";
import type { DialectPack, EventRule, ReplyRule } from "./dialect-pack";

const OUTCOMES = ["PostToolUse", "PostToolUseFailure"];

/** The rules that contradict each other, whatever the host sends. */
export function dialectFaults({ events = [], replies = [] }: DialectPack): string[] {
  return [...doubleOutcomes(events), ...hiddenReplies(replies)];
}

function doubleOutcomes(rules: readonly EventRule[]): string[] {
  return rules.flatMap((rule, index) => {
    const wider = rules.findIndex((other) => areOpposed(other, rule) && covers(other.when, rule.when));
    if (wider < 0) return [];
    return `/events/${index}: its lines also fit /events/${wider}, so one call both succeeds and fails. Every rule that fits gives an event: make the two conditions exclude each other.`;
  });
}

/** Whether two rules give one call different outcomes. */
function areOpposed(one: EventRule, other: EventRule): boolean {
  return (
    OUTCOMES.every((outcome) => one.event === outcome || other.event === outcome) &&
    one.each === other.each &&
    sameJson(one.fields?.tool_use_id, other.fields?.tool_use_id)
  );
}

function hiddenReplies(rules: readonly ReplyRule[]): string[] {
  const answerOf = ({ stdout, stderr, exitCode = 0 }: ReplyRule) => [stdout, stderr, exitCode];
  return rules.flatMap((rule, index) => {
    const first = rules.slice(0, index).findIndex(({ when }) => covers(when, rule.when));
    if (first < 0 || sameJson(answerOf(rules[first]!), answerOf(rule))) return [];
    return `/replies/${index}: is never given, because /replies/${first} fits first. Put the narrower rule first.`;
  });
}
