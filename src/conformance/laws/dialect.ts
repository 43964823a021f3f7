import fc from "fast-check";
import type { JsonObject } from "../../json/record";
import { shown } from "../../json/schema";
import { endsCall, startsCall } from "../../pairing/call-events";
import type { HookEvent } from "../../pairing/pairer";
import type { Ask } from "../case";
import { expectSame, expectThat, expectValid, validatorOf } from "../expect";
import type { Declared } from "../harness/protocol";
import { purityLaw } from "./any-provider";
import { fieldLaws } from "./dialect-fields";
import { guardLaws } from "./dialect-guard";
import { neighbourLaws } from "./dialect-neighbours";
import { outcomeLaws } from "./dialect-outcomes";
import { replyLaws, replyTo } from "./dialect-replies";
import { eventsOf } from "./dialect-samples";
import { FOREIGN } from "./foreign-calls";
import { law, lawOver, type Law } from "./law";
import { oddObjects, samplesOf } from "./samples";

const SOUND_EVENTS = {
  type: "array",
  items: {
    type: "object",
    required: ["hook_event_name"],
    properties: { hook_event_name: { type: "string", minLength: 1 }, tool_use_id: { type: ["string", "null"] } },
    if: { properties: { hook_event_name: { const: "PreToolUse" } } },
    then: {
      required: ["tool_name", "tool_input"],
      properties: { tool_name: { type: "string", minLength: 1 }, tool_input: { type: "object" } },
    },
  },
};

/** The laws of an EventDialect. `set` has all the providers of the run. */
export function dialectLaws(provider: Declared, set: readonly Declared[]): Law[] {
  const lines = samplesOf(provider, "toEvents", "line");
  // A pack's example may show only the reply to a call.
  const withReplies = [...lines, ...samplesOf(provider, "reply", "line")];
  const shownLines = [...new Map(withReplies.map((line) => [JSON.stringify(line), line])).values()];
  const eachLine = lines.map((line) => ({ line }));
  const requests = [
    oddObjects(lines).map((line) => ({ op: "recognises", input: { line } })),
    ...eachLine.flatMap((input) => ["recognises", "toEvents"].map((op) => fc.constant({ op, input }))),
  ];
  return [
    purityLaw("dialect", () => fc.oneof(...requests)),
    lawOver(FOREIGN.lines, {
      id: "law/dialect/foreign",
      description: "it leaves another host's call alone",
      requirements: ["DIALECT-1"],
      async check({ owner, mark, line }, ask) {
        // Some hosts copy another's events. A dialect shows that its host does by an example of that event.
        if (lines.some((sample) => sample[mark] === line[mark])) return;
        expectSame(false, await ask("recognises", { line }), `it recognises a call of ${owner} `);
      },
    }),
    lawOver(eachLine, {
      id: "law/dialect/own-lines",
      description: "it recognises the calls and results of its own examples",
      requirements: ["DIALECT-2"],
      async check({ line }, ask) {
        if ((await eventsOf(line, ask)).some((event) => startsCall(event) || endsCall(event)))
          expectThat(await ask("recognises", { line }), () => `it does not recognise its own example ${shown(line)}`);
      },
    }),
    lawOver([{ lines }], {
      id: "law/dialect/samples",
      description: "its examples show a call and a result, without which little of it can be checked",
      requirements: ["DIALECT-5"],
      check: (input, ask) => checkSamples(input.lines, ask),
    }),
    lawOver(eachLine, {
      id: "law/dialect/events",
      description: "its examples become hook events, and a call has its tool and arguments",
      requirements: ["DIALECT-3"],
      async check({ line }, ask) {
        const events = await eventsOf(line, ask);
        // A line that no rule fits is passed on with its own fields, and need not have a kind.
        const isPassedOn = events.length === 1 && Object.keys(line).every((name) => name in events[0]!);
        if (isPassedOn && events[0]!.hook_event_name === undefined) return;
        expectValid(validatorOf(SOUND_EVENTS), events);
      },
    }),
    lawOver(eachLine, {
      id: "law/dialect/one-outcome",
      description: "no line both succeeds and fails a call",
      requirements: ["DIALECT-6"],
      async check({ line }, ask) {
        const results = (await eventsOf(line, ask)).filter((event) => endsCall(event) && event.tool_use_id);
        for (const { tool_use_id: id, hook_event_name: kind } of results)
          expectThat(
            results.every((other) => other.tool_use_id !== id || other.hook_event_name === kind),
            () => `the call ${shown(id)} gets both a PostToolUse and a PostToolUseFailure`,
          );
      },
    }),
    law({
      id: "law/dialect/odd-lines",
      description: "a damaged line is either not recognised, or read and answered",
      requirements: ["DIALECT-3"],
      runs: 300,
      inputs: () => fc.record({ line: oddObjects(lines) }),
      async check({ line }, ask) {
        const isRecognised = await ask("recognises", { line });
        expectValid(validatorOf({ type: "boolean" }), isRecognised, "recognises ");
        if (!isRecognised) return;
        const events = await eventsOf(line, ask);
        if (provider.reply && events.some(startsCall)) await replyTo({ behavior: "deny", message: "No." }, line, ask);
      },
    }),
    ...replyLaws(provider, lines),
    ...guardLaws(provider, set, shownLines),
    ...outcomeLaws(lines),
    ...fieldLaws(lines, Boolean(provider.reply)),
    ...neighbourLaws(provider, set, lines),
  ];
}

async function checkSamples(lines: readonly JsonObject[], ask: Ask): Promise<void> {
  const events: HookEvent[] = [];
  for (const line of lines) events.push(...(await eventsOf(line, ask)));
  const advice = 'Add one to its examples: { description, op: "toEvents", input: { line }, schema }.';
  expectThat(events.some(startsCall), () => `no example gives a PreToolUse event. ${advice}`);
  expectThat(events.some(endsCall), () => `no example gives a PostToolUse or PostToolUseFailure event. ${advice}`);
}
