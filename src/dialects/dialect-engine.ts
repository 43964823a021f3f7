import { compileCondition, type Condition, type Lookup } from "../json/condition";
import { listWithFields } from "../json/expectation";
import { fieldAt } from "../json/field-path";
import type { ProviderExample } from "../json/provider";
import type { JsonObject } from "../json/record";
import { compileAt } from "../json/rule-error";
import type { HookEvent } from "../pairing/pairer";
import type { Decision } from "../policy/control-policy";
import { messageOf } from "../text/decision-message";
import { jsonLine } from "../text/printable";
import { dialectFaults } from "./dialect-faults";
import type { DialectExample, DialectPack, EventRule } from "./dialect-pack";
import type { EventDialect, HookReply } from "./event-dialect";
import { fill, fillFields } from "./json-template";

/** Compiles a dialect pack. */
export function compileDialect(pack: DialectPack, source: string): EventDialect {
  const name = pack.dialect ?? pack.name;
  const conditionAt = (pointer: string, condition: Condition | undefined) =>
    compileAt({ source, pointer }, () => compileCondition(condition));
  const isRecognised = conditionAt("/recognises", pack.recognises);
  const eventRules = (pack.events ?? []).map((rule, index) => ({
    ...rule,
    holds: conditionAt(`/events/${index}/when`, rule.when),
  }));
  const replyRules = (pack.replies ?? []).map((rule, index) => ({
    ...rule,
    holds: conditionAt(`/replies/${index}/when`, rule.when),
  }));

  function toEvents(line: JsonObject): HookEvent[] {
    const common = { ...line, ...fillFields(pack.fields ?? {}, lookupIn(line)) };
    const events = eventRules.flatMap((rule) =>
      scopesOf(rule, line)
        .filter(rule.holds)
        .map((lookup) => ({ ...common, hook_event_name: rule.event, ...fillFields(rule.fields ?? {}, lookup) })),
    );
    return events.length > 0 ? events : [common];
  }

  function reply(decision: Decision | undefined, line: JsonObject): HookReply {
    const reason = decision ? reasonOf(decision) : undefined;
    const message = decision?.behavior === "ask" ? messageOf(decision) : decision?.message;
    const lookup = lookupIn({ ...decision, message, reason, line });
    const rule = replyRules.find(({ holds }) => holds(lookup));
    if (rule) return replyOf(fill(rule.stdout, lookup), fill(rule.stderr, lookup), rule.exitCode);
    if (!decision) return {};
    // Silence would let the call run, whatever was decided.
    return { stderr: `The dialect "${name}" has no reply for "${decision.behavior}". ${reason}\n`, exitCode: 2 };
  }

  return {
    name,
    ...(pack.host !== undefined && { host: pack.host }),
    ...(pack.projectVariable !== undefined && { projectVariable: pack.projectVariable }),
    ...(pack.canAsk !== undefined && { canAsk: pack.canAsk }),
    profiles: pack.profiles,
    get ruleFaults() {
      return dialectFaults(pack);
    },
    examples: pack.examples?.flatMap(examplesOf),
    recognises: (line) => isRecognised(lookupIn(line)),
    toEvents,
    ...(pack.replies && { reply }),
  };
}

function lookupIn(root: JsonObject): Lookup {
  return (path) => fieldAt(root, path);
}

/** What a rule is tried on: the line, or the line with each item of its list. */
function scopesOf({ each }: EventRule, line: JsonObject): Lookup[] {
  if (each === undefined) return [lookupIn(line)];
  const items = fieldAt(line, each);
  return Array.isArray(items) ? items.map(($item: unknown) => lookupIn({ ...line, $item })) : [];
}

/** The message, and the rule's name unless the message quotes it already. */
function reasonOf(decision: Decision): string {
  const { rule } = decision;
  const message = messageOf(decision);
  if (rule === undefined || message.includes(`"${rule}"`)) return message;
  return `${message} (rule: ${rule})`.trim();
}

function replyOf(stdout: unknown, stderr: unknown, exitCode: number | undefined): HookReply {
  const written = (value: unknown) => (typeof value === "string" ? value : jsonLine(value));
  return {
    ...(stdout !== undefined && { stdout: written(stdout) }),
    ...(stderr !== undefined && { stderr: written(stderr) }),
    ...(exitCode !== undefined && { exitCode }),
  };
}

function examplesOf(example: DialectExample): ProviderExample[] {
  const { description, line, recognised = true, events, decision, reply } = example;
  const calls: ProviderExample[] = [
    { description: `${description} (recognises)`, op: "recognises", input: { line }, schema: { const: recognised } },
  ];
  if (events) {
    const schema = listWithFields(events);
    calls.push({ description: `${description} (events)`, op: "toEvents", input: { line }, schema });
  }
  if (reply) {
    const schema = { const: replyOf(reply.stdout, reply.stderr, reply.exitCode) };
    const input = { ...(decision && { decision }), line };
    calls.push({ description: `${description} (reply)`, op: "reply", input, schema });
  }
  return calls;
}
