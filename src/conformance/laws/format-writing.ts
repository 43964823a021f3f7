import type {
  CallPart,
  EntryWriting,
  HistoryPart,
  PartOrigin,
  ResultPart,
  WrittenPart,
} from "../../history/entry-reading";
import type { FormatTraits } from "../../history/history-format";
import { isRecord, type JsonObject } from "../../json/record";
import { shown } from "../../json/schema";
import { CaseSkipped, type Ask } from "../case";
import { expectSame, expectThat } from "../expect";
import { exchangeIn, readBack, readEntry, type Found, type ReadEntry } from "./format-reading";
import { lawOver, type Law } from "./law";
import { follow } from "./samples";

const NEW_ID = "00000000-0000-4000-8000-000000000001";
const WORDS = "The tool gave nothing back.";

/** A name that no format knows. */
export const UNKNOWN_FIELD = "added_by_a_later_version";

/** The laws that what a format writes reads as it was asked to. They change the examples as a repair would. */
export function writingLaws(entries: JsonObject[], { results = "separate" }: FormatTraits = {}): Law[] {
  const eachEntry = entries.map((entry) => ({ entry }));
  return [
    lawOver([{ entries }], {
      id: "law/format/new-result",
      derivesInputs: { op: "write" },
      description: "a new error result reads back with its id and its words",
      requirements: ["FORMAT-4"],
      async check(input, ask) {
        const { call } = await exchangeIn(input.entries, ask);
        const { id } = call.part;
        const { parts } = await writeAndRead(answering(call, { results }), ask);
        const content = parts.flatMap((one) => (one.type === "result" && one.id === id ? [one.content] : []));
        expectThat(JSON.stringify(content).includes(WORDS), () => `the result has lost its words: ${shown(content)}`);
      },
    }),
    lawOver(eachEntry, {
      id: "law/format/renamed-id",
      derivesInputs: { op: "write" },
      description: "a call and a result read back with another id, and are otherwise the same",
      requirements: ["FORMAT-4"],
      async check({ entry }, ask) {
        const holder = await readEntry(entry, ask);
        if (!holder?.role || !holder.parts.some((part) => "id" in part))
          throw new CaseSkipped("no example holds a call or a result");
        const { call } = await exchangeIn(entries, ask);
        const writing = renaming(holder, call);
        const written = await writeAndRead(writing, ask);
        const contents = (all: readonly HistoryPart[]) =>
          all.flatMap((one) => (one.type === "result" ? [one.content] : []));
        expectSame(contents(writing.parts), contents(written.parts), "the content of the renamed results ");
      },
    }),
    lawOver([{ entries }], {
      id: "law/format/text-for-result",
      derivesInputs: { op: "write" },
      description: "text in the place of a result reads back as text",
      requirements: ["FORMAT-4"],
      async check(input, ask) {
        const { holder } = (await exchangeIn(input.entries, ask)).result;
        // Only a grouped result stands in a message that can hold the user's words as well.
        const writing =
          results === "grouped" ? rewriting(holder, [newText(WORDS)]) : newEntry(holder, [newText(WORDS)]);
        await writeAndRead(writing, ask);
      },
    }),
    lawOver(eachEntry, {
      id: "law/format/unchanged",
      derivesInputs: { op: "write" },
      description: "what a repair has not changed is written as it was stored, unknown fields too",
      requirements: ["FORMAT-5"],
      check: ({ entry }, ask) => checkUnchanged(entry, ask),
    }),
  ];
}

async function checkUnchanged(sample: JsonObject, ask: Ask): Promise<void> {
  const entry: JsonObject = { ...structuredClone(sample), [UNKNOWN_FIELD]: true };
  for (const { path } of (await readEntry(sample, ask))?.parts ?? []) {
    const stored = follow(entry, path);
    if (isRecord(stored)) stored[UNKNOWN_FIELD] = true;
  }
  const holder = await readEntry(entry, ask);
  if (!holder?.role || holder.parts.length === 0) throw new CaseSkipped("no example is a message");
  const parts = keptParts(holder);
  const written = await writeAndRead(rewriting(holder, parts), ask);
  expectSame(true, written.entry[UNKNOWN_FIELD], "an unknown field of the entry is lost ", `/${UNKNOWN_FIELD}`);
  parts.forEach(({ stored, type }, index) => {
    // Bare text may become a block.
    if (isRecord(stored))
      expectSame(stored, follow(written.entry, written.parts[index]!.path), `an unchanged ${type} part `);
  });
}

/** Words that were not in the history. */
export function newText(text: string): WrittenPart {
  return { type: "text", path: [], text, changed: true };
}

/** A new entry of the user's. */
export function newEntry(neighbour: ReadEntry, parts: WrittenPart[], newId = NEW_ID): EntryWriting {
  return { role: "user", parts, neighbour: neighbour.entry, newId, skipped: false };
}

/** What a repair asks for when it gives a call a result, which is an error unless the outcome says otherwise. */
export function answering(
  call: Found<CallPart>,
  { results }: FormatTraits,
  outcome: Partial<Pick<ResultPart, "content" | "isError">> = {},
): EntryWriting {
  const { holder, part } = call;
  const { id } = part;
  const result: WrittenPart = {
    type: "result",
    path: [],
    id,
    content: WORDS,
    isError: true,
    ...outcome,
    changed: true,
    call: kept(call),
  };
  if (results !== "inline") return newEntry(holder, [result]);
  const others = keptParts(holder).filter((one) => one.type !== "result" || one.id !== id);
  return rewriting(
    holder,
    others.flatMap((one) => (one.type === "call" && one.id === id ? [one, result] : [one])),
  );
}

/** What a repair asks for when it gives each call and result of an entry another id. */
export function renaming(holder: ReadEntry, firstCall: Found<CallPart>): EntryWriting {
  const parts = keptParts(holder).map((part): WrittenPart => {
    if (part.type !== "call" && part.type !== "result") return part;
    const renamed = { id: `${part.id}_2`, changed: true };
    if (part.type === "call") return { ...part, ...renamed };
    return { ...part, ...renamed, call: { ...callOf(part.id, holder, firstCall), ...renamed } };
  });
  return rewriting(holder, parts);
}

/** A stored entry with these parts in place of its own. */
export function rewriting(holder: ReadEntry, parts: WrittenPart[]): EntryWriting {
  return { ...newEntry(holder, parts), role: holder.role!, stored: holder.entry, skipped: holder.skipped ?? false };
}

/** A part that is written as it was stored. */
export function kept<Part extends HistoryPart>({ holder, part }: Found<Part>): Part & PartOrigin {
  return { ...part, stored: follow(holder.entry, part.path), changed: false };
}

/** All the parts of an entry, as they were stored. */
export function keptParts(holder: ReadEntry): WrittenPart[] {
  return holder.parts.map((part) => kept({ holder, part }));
}

/** The call that a result answers: the one in its own entry, or else the examples' first. */
function callOf(id: string, holder: ReadEntry, first: Found<CallPart>): CallPart & PartOrigin {
  const part = holder.parts.find((one): one is CallPart => one.type === "call" && one.id === id);
  return kept(part ? { holder, part } : first);
}

/** What any format can store of a part. Not every one has a place for `isError`, or keeps a result's text bare. */
export function gist(part: HistoryPart): JsonObject {
  if (part.type === "call") return { type: part.type, id: part.id, name: part.name, input: part.input };
  if (part.type === "result") return { type: part.type, id: part.id };
  return "text" in part ? { type: part.type, text: part.text } : { type: part.type };
}

/** Fails the case unless the entry that the format writes reads as the same role and parts. */
export async function writeAndRead(writing: EntryWriting, ask: Ask): Promise<ReadEntry> {
  const written = await readBack(await ask("write", { entry: writing }), ask);
  expectSame(
    { role: writing.role, parts: writing.parts.map(gist) },
    { role: written.role, parts: written.parts.map(gist) },
    `it wrote ${shown(written.entry, 400)}, which reads wrongly `,
  );
  return written;
}
