import fc from "fast-check";
import type { HookReply } from "../../dialects/event-dialect";
import { sameJson } from "../../json/difference";
import type { JsonObject } from "../../json/record";
import { shown } from "../../json/schema";
import type { HookEvent } from "../../pairing/pairer";
import type { Decision } from "../../policy/control-policy";
import { CaseSkipped, type Ask } from "../case";
import { expectSame, expectThat, expectValid, validatorOf } from "../expect";
import type { Declared } from "../harness/protocol";
import { purityLaw } from "./any-provider";
import { FOREIGN } from "./foreign-calls";
import { law, lawOver, type Law } from "./law";
import { oddObjects, samplesOf } from "./samples";

const EVENTS = { type: "array", items: { type: "object" } };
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
const REPLY = {
  type: "object",
  properties: {
    stdout: { type: "string" },
    stderr: { type: "string" },
    exitCode: { type: "integer", minimum: 0, maximum: 255 },
  },
  additionalProperties: false,
};

const isCall = ({ hook_event_name }: HookEvent) => hook_event_name === "PreToolUse";
const isResult = ({ hook_event_name }: HookEvent) =>
  hook_event_name === "PostToolUse" || hook_event_name === "PostToolUseFailure";

/** The laws of an EventDialect. */
export function dialectLaws(provider: Declared): Law[] {
  const lines = samplesOf(provider, "toEvents", "line");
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
        if ((await eventsOf(line, ask)).some((event) => isCall(event) || isResult(event)))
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
      check: async (input, ask) => expectValid(validatorOf(SOUND_EVENTS), await ask("toEvents", input)),
    }),
    lawOver(eachLine, {
      id: "law/dialect/one-outcome",
      description: "no line both succeeds and fails a call",
      requirements: ["DIALECT-6"],
      async check({ line }, ask) {
        const results = (await eventsOf(line, ask)).filter((event) => isResult(event) && event.tool_use_id);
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
        if (provider.reply && events.some(isCall)) await replyTo({ behavior: "deny", message: "No." }, line, ask);
      },
    }),
    lawOver(eachLine, {
      id: "law/dialect/replies",
      description: "the host can tell a deny from no opinion, and a deny or an ask from an allow",
      requirements: ["DIALECT-4"],
      skip: provider.reply ? undefined : "the dialect has no reply",
      check: ({ line }, ask) => checkReplies(line, ask),
    }),
  ];
}

async function eventsOf(line: JsonObject, ask: Ask): Promise<HookEvent[]> {
  const events = await ask<HookEvent[]>("toEvents", { line });
  expectValid(validatorOf(EVENTS), events, "toEvents ");
  return events;
}

async function checkSamples(lines: readonly JsonObject[], ask: Ask): Promise<void> {
  const events: HookEvent[] = [];
  for (const line of lines) events.push(...(await eventsOf(line, ask)));
  const advice = 'Add one to its examples: { description, op: "toEvents", input: { line }, schema }.';
  expectThat(events.some(isCall), () => `no example gives a PreToolUse event. ${advice}`);
  expectThat(events.some(isResult), () => `no example gives a PostToolUse or PostToolUseFailure event. ${advice}`);
}

/** What a host acts on. Words on stderr alone stop no call. */
async function replyTo(decision: Decision | null, line: JsonObject, ask: Ask) {
  const reply = await ask<HookReply>("reply", { decision, line });
  expectValid(validatorOf(REPLY), reply, "reply ");
  return { stdout: reply.stdout?.trim() ?? "", exitCode: reply.exitCode ?? 0 };
}

async function checkReplies(line: JsonObject, ask: Ask): Promise<void> {
  if (!(await eventsOf(line, ask)).some(isCall)) throw new CaseSkipped("no example starts a call");
  const message = "Not here.";
  const replies = {
    "no opinion": await replyTo(null, line, ask),
    "an allow": await replyTo({ behavior: "allow", message } as Decision, line, ask),
    "an ask": await replyTo({ behavior: "ask", message }, line, ask),
    "a deny": await replyTo({ behavior: "deny", message }, line, ask),
  };
  const unlike = [
    ["a deny", "no opinion"],
    ["a deny", "an allow"],
    ["an ask", "an allow"],
  ] as const;
  for (const [one, other] of unlike)
    expectThat(
      !sameJson(replies[one], replies[other]),
      () => `${one} is answered like ${other}: ${shown(replies[one])}`,
    );
  if (!isJson(replies["a deny"].stdout)) return;
  const { stdout } = await replyTo({ behavior: "deny", message: 'Not "here",\nnor in C:\\work.' }, line, ask);
  expectThat(isJson(stdout), () => `quotes in a deny's message break the reply's JSON: ${shown(stdout)}`);
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
