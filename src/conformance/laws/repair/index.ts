import fc from "fast-check";
import { firstDifference } from "../../../json/difference";
import { isRecord, type JsonObject } from "../../../json/record";
import { shown } from "../../../json/schema";
import { CaseSkipped, type Ask } from "../../case";
import { expectSame, expectThat } from "../../expect";
import type { Declared } from "../../harness/protocol";
import { purityLaw } from "../any-provider";
import { law, type Law } from "../law";
import { damagedHistories, historiesByDamage, validHistories } from "./histories";
import type { MessageApi, Part } from "./message-api";
import { MESSAGE_APIS } from "./message-apis";

/** Holds a repair's output to one thing. */
type Check = (before: JsonObject[], after: JsonObject[], api: MessageApi, ask: Ask) => Promise<void> | void;

/** The laws of a repair of histories, in the message format that it declares. */
export function repairLaws({ format }: Declared): Law[] {
  const api = MESSAGE_APIS[format!];
  const valid = { inputs: () => fc.record({ messages: validHistories(api) }) };
  const damaged = {
    inputs: () => fc.record({ messages: damagedHistories(api) }),
    listed: historiesByDamage(api).map(([, messages]) => ({ messages })),
    runs: 100,
  };
  // Several laws judge the same histories, so each is repaired once. The purity law shows that once is enough.
  const outputs = new Map<string, JsonObject[]>();
  async function outputOf(messages: JsonObject[], ask: Ask): Promise<JsonObject[]> {
    const key = JSON.stringify(messages);
    if (!outputs.has(key)) outputs.set(key, await repaired(messages, ask));
    return outputs.get(key)!;
  }
  const lawOf = (name: string, requirement: string, description: string, source: typeof valid, check: Check) =>
    law({
      id: `law/repair/${name}`,
      description,
      requirements: [requirement],
      ...source,
      check: async ({ messages }, ask) => check(messages, await outputOf(messages, ask), api, ask),
    });
  return [
    purityLaw("repair", () => damaged.inputs().map((input) => ({ op: "repair", input }))),
    lawOf("accepted", "REPAIR-1", "a damaged history comes out as one that the API accepts", damaged, isAccepted),
    lawOf("still-accepted", "REPAIR-1", "a valid history comes out as one that the API accepts", valid, isAccepted),
    lawOf("unchanged", "REPAIR-2", "a valid history is unchanged", valid, isUnchanged),
    lawOf("idempotent", "REPAIR-3", "a second run changes nothing", damaged, isSettled),
    lawOf("words", "REPAIR-4", "the user's words stay, in order", damaged, keepsWords),
    lawOf("own-call", "REPAIR-5", "no result is given to another call", damaged, crossesNoResult),
    lawOf("lossless", "REPAIR-6", "no real result is lost", damaged, keepsResults),
  ];
}

async function repaired(messages: JsonObject[], ask: Ask): Promise<JsonObject[]> {
  const result = await ask("repair", { messages });
  expectThat(
    Array.isArray(result) && result.every(isRecord),
    () => `expected a list of messages, got ${shown(result)}`,
  );
  return result;
}

function only<Type extends Part["type"]>(type: Type, parts: Part[]) {
  return parts.filter((part): part is Extract<Part, { type: Type }> => part.type === type);
}

const isAccepted: Check = (before, after, api) => {
  const [objection] = after.length === 0 ? ["it has no message"] : api.objections(after);
  expectThat(objection === undefined, () => `the API would reject the output: ${objection}`);
  const signed = only("signed", api.parts(before));
  for (const { block } of only("signed", api.parts(after)))
    expectThat(
      signed.some((original) => !firstDifference(original.block, block)),
      () => `the API would reject the output: a signed block was altered to ${shown(block)}`,
    );
};

const isUnchanged: Check = (before, after, api) => {
  const [objection] = api.objections(before);
  if (objection) throw new CaseSkipped(`the history is not valid: ${objection}`);
  expectSame(before, after, "a valid history was changed ");
};

const isSettled: Check = async (_before, after, _api, ask) => {
  expectSame(after, await repaired(after, ask), "a second run changed it ");
};

const keepsWords: Check = (before, after, api) => {
  const wordsOf = (messages: JsonObject[]) => only("words", api.parts(messages)).map(({ text }) => text);
  const kept = wordsOf(after).join("\n");
  let from = 0;
  for (const words of wordsOf(before)) {
    const place = kept.indexOf(words, from);
    expectThat(place >= 0, () => `the user's words ${shown(words)} are lost, or out of order`);
    from = place + words.length;
  }
};

/** Each result's text, with the input of the last call before it that has its id. */
function answersIn(parts: Part[]): { text: string; input?: string }[] {
  const inputs = new Map<string, string>();
  return parts.flatMap((part) => {
    if (part.type === "call") inputs.set(part.id, JSON.stringify(part.input));
    // Half of a surrogate pair has to go, so it is no part of what must be kept.
    return part.type === "result"
      ? [{ text: part.text.replace(/\p{Surrogate}/gu, ""), input: inputs.get(part.id) }]
      : [];
  });
}

const crossesNoResult: Check = (before, after, api) => {
  const answers = answersIn(api.parts(after));
  for (const { text, input } of answersIn(api.parts(before))) {
    if (input === undefined) continue;
    const crossed = answers.find((one) => one.text.includes(text) && one.input !== undefined && one.input !== input);
    expectThat(!crossed, () => `the result ${shown(text)} of the call ${input} now answers ${crossed!.input}`);
  }
};

const keepsResults: Check = (before, after, api) => {
  const answers = answersIn(api.parts(after));
  const everything = JSON.stringify(after);
  for (const { text, input } of answersIn(api.parts(before))) {
    expectThat(everything.includes(JSON.stringify(text).slice(1, -1)), () => `the result ${shown(text)} is lost`);
    expectThat(
      input === undefined || answers.some((one) => one.input === input && one.text.includes(text)),
      () => `the result ${shown(text)} no longer answers its call`,
    );
  }
};
