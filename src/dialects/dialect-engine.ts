import { compileConditionOn, type Condition } from "../json/condition";
import { listWithFields } from "../json/expectation";
import { fieldReader, type FieldReader } from "../json/field-path";
import type { ProviderExample } from "../json/provider";
import { extensibleCopy, lazily, listOf, type JsonObject } from "../json/record";
import { compileAt } from "../json/rule-error";
import type { HookEvent } from "../pairing/pairer";
import type { Decision } from "../policy/control-policy";
import { messageOf } from "../text/decision-message";
import { jsonLine } from "../json/json-line";
import { dialectFaults } from "./dialect-faults";
import { RECOGNISERS } from "./dialect-of";
import type { DialectExample, DialectPack } from "./dialect-pack";
import type { EventDialect, HookReply } from "./event-dialect";
import { compileFields, compileTemplate } from "./json-template";
import { shortlist } from "./shortlist";

/**
 * Compiles a dialect pack.
 *
 * @param isSound - The pack is known to have no fault to report, so each of its parts is compiled on first use.
 */
export function compileDialect(pack: DialectPack, source: string, isSound = false): EventDialect {
  const name = pack.dialect ?? pack.name;
  const recognisers = lazily(() =>
    listOf(pack.recognises).map((when) => ({ when, holds: conditionAt("/recognises", when) })),
  );
  const isStream = pack.events !== undefined && pack.replies === undefined;
  const rules = lazily(compileRules);
  if (!isSound) {
    recognisers();
    rules();
  }

  function compileRules() {
    const fillCommonFields = compileFields(pack.fields);
    const fieldRules = (pack.fieldRules ?? []).map(({ when, fields }, index) => ({
      holds: conditionAt(`/fieldRules/${index}/when`, when),
      fillFields: compileFields(fields),
    }));
    const eventRulesFor = shortlist(
      (pack.events ?? []).map(({ event, each, when, fields }, index) => ({
        event,
        readList: each === undefined ? undefined : fieldReader(each),
        when,
        holds: conditionAt(`/events/${index}/when`, when),
        fillFields: compileFields(fields),
      })),
    );
    const replyRules = (pack.replies ?? []).map(({ when, stdout, stderr, exitCode }, index) => ({
      holds: conditionAt(`/replies/${index}/when`, when),
      stdout: compileTemplate(stdout),
      stderr: compileTemplate(stderr),
      exitCode,
    }));

    return { fillCommonFields, fieldRules, eventRulesFor, replyRules };
  }

  function conditionAt(pointer: string, condition: Condition | undefined): (scope: JsonObject) => boolean {
    return compileAt({ source, pointer }, () => compileConditionOn(condition, fieldReader));
  }

  function recognises(line: JsonObject): boolean {
    return recognisers().some(({ holds }) => holds(line));
  }
  RECOGNISERS.set(recognises, recognisers);

  function toEvents(line: JsonObject): HookEvent[] {
    const events: HookEvent[] = [];
    for (const { event: kind, readList, holds, fillFields } of rules().eventRulesFor(line)) {
      for (const scope of scopesOf(line, readList)) {
        if (!holds(scope)) continue;
        const event = plainEvent(line);
        event.hook_event_name = kind;
        events.push(fillFields(event, scope));
      }
    }
    if (events.length > 0) return events;
    const event = plainEvent(line);
    // A stream has many lines, such as each piece of a reply, that keep their own kind: no hook event is like them.
    if (isStream && event.hook_event_name !== line.hook_event_name) event.toolpact_bookkeeping = true;
    return [event];
  }

  function plainEvent(line: JsonObject): HookEvent {
    const { fillCommonFields, fieldRules } = rules();
    const event = fillCommonFields(extensibleCopy(line), line);
    for (const { holds, fillFields } of fieldRules) if (holds(line)) fillFields(event, line);
    return event;
  }

  function reply(decision: Decision | undefined, line: JsonObject, narrowedInput?: JsonObject): HookReply {
    const reason = decision ? reasonOf(decision) : undefined;
    const message = decision?.behavior === "ask" ? messageOf(decision) : decision?.message;
    const scope = { ...decision, message, reason, line, narrowedInput };
    const rule = rules().replyRules.find(({ holds }) => holds(scope));
    if (rule) return replyOf(rule.stdout(scope), rule.stderr(scope), rule.exitCode);
    if (!decision) return {};
    // Silence would let the call run, whatever was decided.
    return { stderr: `The dialect "${name}" has no reply for "${decision.behavior}". ${reason}\n`, exitCode: 2 };
  }

  return {
    name,
    ...(pack.host !== undefined && { host: pack.host }),
    ...(pack.startsInSessionFolder && { startsInSessionFolder: true }),
    ...(pack.projectVariable !== undefined && { projectVariable: pack.projectVariable }),
    ...(pack.runsHooksOf !== undefined && { runsHooksOf: pack.runsHooksOf }),
    ...(pack.canAsk !== undefined && { canAsk: pack.canAsk }),
    profiles: pack.profiles,
    get ruleFaults() {
      return dialectFaults(pack);
    },
    examples: pack.examples?.flatMap(examplesOf),
    recognises,
    toEvents,
    ...(pack.replies && { reply }),
  };
}

/** What a rule is tried on: the line, or the line with each item of its list. */
function scopesOf(line: JsonObject, readList: FieldReader | undefined): JsonObject[] {
  if (!readList) return [line];
  const items = readList(line);
  return Array.isArray(items) ? items.map(($item: unknown) => Object.assign(extensibleCopy(line), { $item })) : [];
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
