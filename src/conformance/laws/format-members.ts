import type { ReplayedEntry } from "../../history/edit-log";
import type { EntryReading } from "../../history/entry-reading";
import type { JsonObject } from "../../json/record";
import { shown } from "../../json/schema";
import type { Ask } from "../case";
import { expectArray, expectSame, expectThat, expectValid, validatorOf } from "../expect";
import type { Declared } from "../harness/protocol";
import { examplesLaw, exchangeIn, messagesIn, readBack, readEntry, type ExamplesCheck } from "./format-reading";
import { gist, newEntry, newText, writeAndRead } from "./format-writing";
import type { Law } from "./law";

const OTHER_ID = "00000002-0000-4000-8000-000000000002";

/** The laws of the optional members that a format has. */
export function memberLaws(entries: JsonObject[], { withId, replaceLog, reader }: Declared): Law[] {
  const memberLaw = (has: boolean | undefined, name: string, description: string, check: ExamplesCheck) =>
    has ? [examplesLaw(entries, "FORMAT-13", name, description, check)] : [];
  return [
    ...memberLaw(withId, "with-id", "withId changes an entry's id, and neither its parent nor its parts", checkWithId),
    ...memberLaw(replaceLog, "log", "the records of log.replace make their entries the whole list", checkLog),
    ...memberLaw(reader, "reader", "each reader starts afresh, and gives the parts that read gives", checkReader),
  ];
}

async function checkWithId(entries: JsonObject[], ask: Ask): Promise<void> {
  for (const entry of entries) {
    const before = await readEntry(entry, ask);
    if (!before?.link) continue;
    const after = await readBack(await ask("withId", { entry, target: OTHER_ID }), ask);
    expectSame([OTHER_ID, before.link.parent], [after.link?.id, after.link?.parent], "its id and parent after withId ");
    expectSame(before.parts.map(gist), after.parts.map(gist), "after withId ", "/parts");
  }
}

async function checkLog(samples: JsonObject[], ask: Ask): Promise<void> {
  const { call, result } = await exchangeIn(samples, ask);
  const prompt = (await writeAndRead(newEntry(call.holder, [newText("Begin.")]), ask)).entry;
  const whole = [...new Set([prompt, call.holder.entry, result.holder.entry])];
  const said = async (entries: JsonObject[]) => (await messagesIn(entries, ask)).map(({ parts }) => parts.map(gist));
  const records: JsonObject[] = [];
  for (const entries of [whole, [prompt], whole]) {
    records.push(...expectArray<JsonObject>(await ask("replaceLog", { entries })));
    const replayed = await ask<ReplayedEntry[]>("replayLog", { entries: records });
    const record = { type: "integer", minimum: 0, maximum: records.length - 1 };
    const item = { type: "object", required: ["entry", "record"], properties: { entry: { type: "object" }, record } };
    expectValid(validatorOf({ type: "array", items: item }), replayed, "log.replay ");
    const listed = replayed.filter(({ isDropped }) => !isDropped).map(({ entry }) => entry);
    expectSame(await said(entries), await said(listed), `the records ${shown(records, 600)} leave another list `);
  }
}

async function checkReader(entries: JsonObject[], ask: Ask): Promise<void> {
  const readings = await ask<(EntryReading | null)[]>("readAll", { entries });
  expectSame(readings, await ask("readAll", { entries }), "a second reader gave another result ");
  // A stream has no list, which a reader must bear.
  await ask("readAll", { entries, options: { isStream: true } });
  for (const [index, reading] of readings.entries()) {
    const alone = await readEntry(entries[index]!, ask);
    if (!reading?.role || !alone?.role) continue;
    const [types, typesAlone] = [reading, alone].map(({ parts }) => parts.map(({ type }) => type).join(", "));
    expectThat(types === typesAlone, () => `the reader finds ${types} where read finds ${typesAlone}`);
  }
}
