import { isCallOrResult } from "../../history/entry-parts";
import type { HistoryPart } from "../../history/entry-reading";
import type { FormatTraits } from "../../history/history-format";
import { isRecord, type JsonObject } from "../../json/record";
import { shown } from "../../json/schema";
import type { Ask } from "../case";
import { expectSame, expectThat } from "../expect";
import type { Declared } from "../harness/protocol";
import { examplesLaw, exchangeIn, messagesIn, readEntry, type ExamplesCheck } from "./format-reading";
import {
  answering,
  keptParts,
  newEntry,
  newText,
  renaming,
  rewriting,
  UNKNOWN_FIELD,
  writeAndRead,
} from "./format-writing";
import type { Law } from "./law";
import { follow, pathsIn, withValue } from "./samples";

/** White space at both ends, and more than any display would show. */
const LONG_TEXT = `  ${"A line.\r\n\tAnd 🙂 another. ".repeat(2000)}\n`;

/** The laws that what the examples don't show is not lost either. Only the author knows if the host ever stores it. */
export function lossLaws(entries: JsonObject[], { traits = {} }: Declared): Law[] {
  const lossLaw = (name: string, description: string, check: ExamplesCheck) =>
    examplesLaw(entries, "FORMAT-15", name, description, check);
  return [
    lossLaw("unknown-block", "a block of an unknown kind stays, and the paths count it", checkUnknownBlock),
    lossLaw("changed-keeps-fields", "a call or a result with a new id keeps its unknown fields", checkFields),
    lossLaw("second-item", "a second text, call or result in a list is read too", (samples, ask) =>
      checkSecondItem(samples, traits, ask),
    ),
    lossLaw("json-result", "a result that is no text is not made into text that says nothing", checkJsonResult),
    lossLaw("whole-text", "a long text with white space at its ends reads back whole", async (samples, ask) => {
      const { call } = await exchangeIn(samples, ask);
      await writeAndRead(newEntry(call.holder, [newText(LONG_TEXT)]), ask);
      const { parts } = await writeAndRead(answering(call, traits, { content: LONG_TEXT }), ask);
      // A format may store a result as JSON text inside its own.
      const spellings = [JSON.stringify(LONG_TEXT), JSON.stringify(JSON.stringify(LONG_TEXT).slice(1, -1))];
      const read = JSON.stringify(parts);
      expectThat(
        spellings.some((spelling) => read.includes(spelling.slice(1, -1))),
        () => `a result of ${LONG_TEXT.length} characters is cut, trimmed or changed`,
      );
    }),
  ];
}

/** The list that holds a part as one of its objects, if one does. */
function listAround(entry: JsonObject, { path }: HistoryPart) {
  const place = path.slice(0, -1);
  const items = follow(entry, place);
  const item = follow(entry, path);
  return Array.isArray(items) && isRecord(item) ? { place, items: items as unknown[], item } : undefined;
}

async function checkUnknownBlock(entries: JsonObject[], ask: Ask): Promise<void> {
  const block = { type: UNKNOWN_FIELD, kind: UNKNOWN_FIELD };
  for (const { entry, parts } of await messagesIn(entries, ask)) {
    // A list of nothing but calls, or results, may have no blocks of other kinds.
    const list = parts.flatMap((part) => (isCallOrResult(part) ? [] : (listAround(entry, part) ?? []))).at(0);
    const holder = list && (await readEntry(withValue(entry, list.place, [block, ...list.items]), ask));
    if (!holder?.role) continue;
    const stored = keptParts(holder).map((part) => JSON.stringify(part.stored));
    for (const part of parts.filter((one) => listAround(entry, one)))
      expectThat(
        stored.includes(JSON.stringify(follow(entry, part.path))),
        () => `in ${shown(holder.entry, 400)}, no path leads to the ${part.type} part`,
      );
    const written = await ask("write", { entry: rewriting(holder, keptParts(holder)) });
    expectThat(
      JSON.stringify(written).includes(JSON.stringify(block)),
      () =>
        `${shown(block)} is lost from ${shown(written, 400)}. Read it as an "other" part, and write what is stored.`,
    );
  }
}

async function checkJsonResult(entries: JsonObject[], ask: Ask): Promise<void> {
  const { call, result } = await exchangeIn(entries, ask);
  const { entry } = result.holder;
  for (const place of pathsIn(entry).filter((path) => follow(entry, path) === result.part.content)) {
    const holder = await readEntry(withValue(entry, place, [{ type: "text", text: "a.txt" }]), ask);
    if (!holder?.role) continue;
    const written = await ask("write", { entry: renaming(holder, call) });
    expectThat(
      !JSON.stringify([holder.parts, written]).includes(String({})),
      () => `the result in ${shown(holder.entry, 400)} becomes "${String({})}". Keep its content as it is stored.`,
    );
  }
}

async function checkFields(entries: JsonObject[], ask: Ask): Promise<void> {
  const { call } = await exchangeIn(entries, ask);
  for (const { entry, parts } of await messagesIn(entries, ask)) {
    for (const { type, path } of parts.filter(isCallOrResult)) {
      if (!isRecord(follow(entry, path))) continue;
      const holder = await readEntry(withValue(entry, [...path, UNKNOWN_FIELD], true), ask);
      if (!holder?.role) continue;
      const written = await ask("write", { entry: renaming(holder, call) });
      expectThat(
        JSON.stringify(written).includes(UNKNOWN_FIELD),
        () => `a ${type} with a new id loses its unknown fields: ${shown(written, 400)}. Spread its "stored" first.`,
      );
    }
  }
}

async function checkSecondItem(entries: JsonObject[], traits: FormatTraits, ask: Ask): Promise<void> {
  for (const { entry, parts } of await messagesIn(entries, ask)) {
    for (const part of parts) {
      const list = listAround(entry, part);
      if (!list || !(isCallOrResult(part) || part.type === "text")) continue;
      const first = isCallOrResult(part) ? part.id : part.text;
      const second = `${first}_2`;
      const text = JSON.stringify(list.item);
      if (!first || !text.includes(JSON.stringify(first))) continue;
      const copy: unknown = JSON.parse(text.replaceAll(JSON.stringify(first), () => JSON.stringify(second)));
      const holder = await readEntry(withValue(entry, list.place, [...list.items, copy]), ask);
      const read = holder?.parts.find(
        (one) =>
          one.type === part.type &&
          (isCallOrResult(one) ? one.id === second : one.type === "text" && one.text.includes(second)),
      );
      expectThat(holder && read, () => `it misses a second ${part.type}, ${shown(copy, 400)}, in the same list`);
      expectSame(copy, follow(holder.entry, read.path), `the path of a second ${part.type} leads to another value `);
      await writeAndRead(rewriting(holder, keptParts(holder)), ask);
      expectThat(
        part.type !== "result" || traits.results !== undefined || traits.keepsTextFromResults,
        () => 'an entry can hold several results. Say in traits.results whether a turn\'s are "grouped" or "separate".',
      );
    }
  }
}
