import { isBlank, isCallOrResult } from "../../history/entry-parts";
import type { HistoryPart, WrittenPart } from "../../history/entry-reading";
import type { JsonObject } from "../../json/record";
import { shown } from "../../json/schema";
import type { Ask } from "../case";
import { expectSame, expectThat } from "../expect";
import type { Declared } from "../harness/protocol";
import { expectTimeless } from "./any-provider";
import { examplesLaw, exchangeIn, messagesIn, readBack, type ExamplesCheck, type ReadEntry } from "./format-reading";
import { answering, gist, kept, keptParts, newEntry, newText, rewriting, writeAndRead } from "./format-writing";
import type { Law } from "./law";

const WORDS = 'Two "other" lines,\nwith a ü.';

/** What a repair may change in a part of each type, besides its id. */
const CHANGES: Partial<Record<HistoryPart["type"], JsonObject[]>> = {
  call: [{ name: "another_tool" }, { input: { cut_off_arguments: '{"a":' } }],
  text: [{ text: WORDS }],
};

/** The laws of the further edits that a repair asks of `write`. */
export function editLaws(entries: JsonObject[], provider: Declared): Law[] {
  const { traits = {} } = provider;
  const editLaw = (name: string, description: string, check: ExamplesCheck) =>
    examplesLaw(entries, "FORMAT-4", name, description, check);
  return [
    editLaw("changed-part", "a call's new name or arguments, and a text's new words, read back", checkChanges),
    editLaw("part-gone", "a call or a result that is taken out is gone", checkRemovals),
    editLaw("moved-result", "a result that comes from another entry reads back", async (samples, ask) => {
      const { call, result } = await exchangeIn(samples, ask);
      if (traits.results === "inline") return;
      const moved = { ...kept(result), call: { ...kept(call), id: result.part.id } };
      const { parts } = await writeAndRead(newEntry(call.holder, [moved]), ask);
      expectSame(result.part.content, (parts[0] as typeof moved).content, "the content of the moved result ");
    }),
    editLaw("several-results", "each of a turn's grouped results is written", async (samples, ask) => {
      const { call } = await exchangeIn(samples, ask);
      if (traits.results !== "grouped") return;
      const second = { ...call, part: { ...call.part, id: `${call.part.id}_2` } };
      const parts = [call, second].flatMap((one) => answering(one, traits).parts);
      await writeAndRead(newEntry(call.holder, parts), ask);
    }),
    examplesLaw(
      entries,
      "ALL-1",
      "timeless",
      "a new entry is the same whenever it is written",
      async (samples, ask) => {
        const { call } = await exchangeIn(samples, ask);
        for (const entry of [answering(call, traits), newEntry(call.holder, [newText(WORDS)])])
          await expectTimeless("write", { entry }, provider, ask);
        for (const entry of samples) await expectTimeless("read", { entry }, provider, ask);
      },
    ),
  ];
}

async function checkChanges(entries: JsonObject[], ask: Ask): Promise<void> {
  for (const holder of await messagesIn(entries, ask)) {
    const parts = keptParts(holder);
    for (const [index, part] of parts.entries()) {
      if (part.type === "text" && isBlank(part.text)) continue;
      for (const change of CHANGES[part.type] ?? [])
        await expectWritten(holder, parts.with(index, { ...part, ...change, changed: true }), ask);
    }
  }
}

async function checkRemovals(entries: JsonObject[], ask: Ask): Promise<void> {
  for (const holder of await messagesIn(entries, ask)) {
    const parts = keptParts(holder);
    for (const { id } of holder.parts.filter(isCallOrResult)) {
      const left = parts.filter((part) => !isCallOrResult(part) || part.id !== id);
      // An entry with nothing left is taken out, and not written.
      if (said(left).length > 0) await expectWritten(holder, left, ask);
    }
  }
}

/** The words, calls and results. A format may fill an emptied place with an empty text or list. */
function said(parts: readonly HistoryPart[]): JsonObject[] {
  return parts.filter((part) => isCallOrResult(part) || (part.type === "text" && !isBlank(part.text))).map(gist);
}

async function expectWritten(holder: ReadEntry, parts: WrittenPart[], ask: Ask): Promise<void> {
  const written = await readBack(await ask("write", { entry: rewriting(holder, parts) }), ask);
  expectThat(written.role === holder.role, () => `it wrote ${shown(written.entry, 400)}, which has another role`);
  expectSame(said(parts), said(written.parts), `it wrote ${shown(written.entry, 400)}, which reads wrongly `);
}
