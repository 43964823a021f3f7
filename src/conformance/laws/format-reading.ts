import type { CallPart, EntryReading, HistoryPart, ResultPart } from "../../history/entry-reading";
import type { JsonObject } from "../../json/record";
import { shown } from "../../json/schema";
import { CaseSkipped, type Ask } from "../case";
import { expectThat, expectValid, validatorOf } from "../expect";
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
  const found: Found<HistoryPart>[] = [];
  for (const entry of entries) {
    const holder = await readEntry(entry, ask);
    if (holder?.role && !holder.skipped) found.push(...holder.parts.map((part) => ({ holder, part })));
  }
  return {
    call: found.find((one): one is Found<CallPart> => one.part.type === "call" && !one.part.server),
    result: found.find((one): one is Found<ResultPart> => one.part.type === "result" && !one.part.server),
  };
}

/** The same, for a law that shows nothing without both. FORMAT-2 fails a format that lacks one. */
export async function exchangeIn(entries: readonly JsonObject[], ask: Ask) {
  const { call, result } = await findExchange(entries, ask);
  if (!call || !result) throw new CaseSkipped("the examples do not show a call and a result");
  return { call, result };
}
