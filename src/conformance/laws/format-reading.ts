import { isCallOrResult } from "../../history/entry-parts";
import type { CallPart, EntryReading, HistoryPart, ResultPart } from "../../history/entry-reading";
import type { JsonObject } from "../../json/record";
import { shown } from "../../json/schema";
import { CaseSkipped, type Ask } from "../case";
import { expectThat, expectValid, validatorOf } from "../expect";
import { lawOver, type Law } from "./law";
import { follow } from "./samples";

const text = { type: "string" };
const needs = (types: string[], properties: JsonObject) => ({
  if: { required: ["type"], properties: { type: { enum: types } } },
  then: { required: Object.keys(properties), properties },
});
const PART = {
  type: "object",
  required: ["type", "path"],
  properties: {
    type: { enum: ["text", "call", "result", "thinking", "media", "note", "emptyCalls", "repeatedCall", "other"] },
    path: { type: "array", items: { type: ["string", "integer"] } },
    isError: { type: "boolean" },
    outcome: { enum: ["success", "failure", "denied", "unreported"] },
    durationMs: { type: "number", minimum: 0 },
  },
  allOf: [
    needs(["text", "thinking"], { text }),
    needs(["call"], { id: text, name: text }),
    needs(["result"], { id: text }),
  ],
};
const READING = {
  type: ["object", "null"],
  required: ["parts"],
  properties: {
    role: { enum: ["user", "assistant", "system"] },
    parts: { type: "array", items: PART },
    link: {
      type: "object",
      required: ["id", "parent"],
      properties: { id: text, parent: { type: ["string", "null"] } },
    },
  },
};

/** An entry, and what the format reads in it. */
export interface ReadEntry extends EntryReading {
  entry: JsonObject;
}

/** A part, and the entry that holds it. */
export interface Found<Part> {
  holder: ReadEntry;
  part: Part;
}

/** Asks for a reading, and fails the case unless it is well formed. Undefined for no entry of this format. */
export async function readEntry(entry: JsonObject, ask: Ask): Promise<ReadEntry | undefined> {
  const reading = await ask<EntryReading | null>("read", { entry });
  expectValid(validatorOf(READING), reading, "read ");
  if (!reading) return undefined;
  for (const part of reading.parts) {
    // Content that is missing may be read as an empty part, at the place where it would be stored.
    const isEmpty =
      (part.type === "text" && part.text === "") || (part.type === "result" && (part.content ?? "") === "");
    const found = follow(entry, isEmpty ? part.path.slice(0, -1) : part.path);
    expectThat(found !== undefined, () => `the path ${shown(part.path)} of a ${part.type} part leads nowhere`);
  }
  return { ...reading, entry };
}

/** Reads an entry that the format itself has made. */
export async function readBack(entry: JsonObject, ask: Ask): Promise<ReadEntry> {
  expectValid(validatorOf({ type: "object" }), entry, "the entry that it wrote ");
  const read = await readEntry(entry, ask);
  expectThat(read, () => `it does not read the entry that it wrote: ${shown(entry)}`);
  return read;
}

/** The first call and the first result in some entries that the model sees, and that are the host's to run. */
export async function findExchange(
  entries: readonly JsonObject[],
  ask: Ask,
): Promise<{ call?: Found<CallPart>; result?: Found<ResultPart> }> {
  const messages = await messagesIn(entries, ask);
  return { call: partsOf(messages, "call")[0], result: partsOf(messages, "result")[0] };
}

/** The same, for a law that shows nothing without both. FORMAT-2 fails a format that lacks one. */
export async function exchangeIn(entries: readonly JsonObject[], ask: Ask) {
  const { call, result } = await findExchange(entries, ask);
  if (!call || !result) throw new CaseSkipped("the examples do not show a call and a result");
  return { call, result };
}

/** The entries that the model sees, as they are read. */
export async function messagesIn(entries: readonly JsonObject[], ask: Ask): Promise<ReadEntry[]> {
  const messages: ReadEntry[] = [];
  for (const entry of entries) {
    const holder = await readEntry(entry, ask);
    if (holder?.role && !holder.skipped) messages.push(holder);
  }
  return messages;
}

/** Their calls, or their results, but for those of tools that the provider runs. */
export async function partsIn<Type extends "call" | "result">(entries: readonly JsonObject[], type: Type, ask: Ask) {
  return partsOf(await messagesIn(entries, ask), type);
}

function partsOf<Type extends "call" | "result">(messages: readonly ReadEntry[], type: Type) {
  return messages.flatMap((holder) =>
    holder.parts
      .filter((part) => isCallOrResult(part) && part.type === type && !part.server)
      .map((part) => ({ holder, part })),
  ) as Found<Extract<HistoryPart, { type: Type }>>[];
}

/** Holds a format to one thing, by the entries of its examples. */
export type ExamplesCheck = (entries: JsonObject[], ask: Ask) => Promise<void>;

/** A law of spec 1.2 that is tried once, on all of a format's examples. */
export function examplesLaw(
  entries: JsonObject[],
  requirement: string,
  name: string,
  description: string,
  check: ExamplesCheck,
): Law {
  return lawOver([{ entries }], {
    id: `law/format/${name}`,
    description,
    requirements: [requirement],
    since: "1.2",
    check: (input, ask) => check(input.entries, ask),
  });
}
