import type { HistoryFormat } from "../../history/history-format";
import type { JsonObject } from "../../json/record";
import { shown } from "../../json/schema";
import { checkHistory, repairHistory, type HistoryOptions } from "../../repair/check-history";
import { InputError } from "../../text/input-error";
import { CaseFailed, type Ask } from "../case";
import { expectThat } from "../expect";
import { withAskedFormat } from "../harness/asked-format";
import type { Declared } from "../harness/protocol";
import { exchangeIn, readBack, type ReadEntry } from "./format-reading";
import { newEntry, newText, writeAndRead } from "./format-writing";
import { lawOver, type Law } from "./law";

/** Each conversation as its entries: the user's words, or the examples' call or result. */
const DAMAGES = [
  { damage: "a call with no result", steps: ["words", "call", "words"] },
  { damage: "a result with no call", steps: ["words", "result", "words"] },
  { damage: "a result that comes late", steps: ["words", "call", "words", "result", "words"] },
];

/** The law that the real repair, with this format, mends conversations that are made of its examples. */
export function repairLaw(entries: JsonObject[], provider: Declared): Law {
  const damaged = DAMAGES.map((one) => ({ ...one, entries }));
  return lawOver(damaged, {
    id: "law/format/repair",
    description: "a damaged conversation comes out of a repair with no error, and with the user's words",
    requirements: ["FORMAT-7"],
    async check({ damage, steps, entries }, ask) {
      const { call, result } = await exchangeIn(entries, ask);
      const holders: Record<string, ReadEntry> = { call: call.holder, result: result.holder };
      const turns = steps.map((step) => holders[step] ?? "words");
      const { history, words } = await conversationOf(turns, call.holder, provider, ask);
      const { messages, errors } = await withAskedFormat(provider, ask, (format) => repairAndCheck(history, format));
      const outcome = `after the repair of ${damage}`;
      expectThat(errors.length === 0, () => `${outcome}, ${shown(errors[0], 400)} is left in ${shown(messages, 800)}`);
      const texts: string[] = [];
      for (const entry of messages) {
        const { parts } = await readBack(entry, ask);
        texts.push(...parts.flatMap((part) => (part.type === "text" ? [part.text] : [])));
      }
      for (const said of words)
        expectThat(texts.join("\n").includes(said), () => `${outcome}, "${said}" is lost from ${shown(messages, 800)}`);
    },
  });
}

/** A history of some entries and of new words of the user's, each linked to the one before it. */
export async function conversationOf(
  steps: readonly (ReadEntry | "words")[],
  neighbour: ReadEntry,
  { relink }: Declared,
  ask: Ask,
) {
  const words: string[] = [];
  const read: ReadEntry[] = [];
  for (const step of steps) {
    if (step === "words") {
      const said = `This is request ${words.length + 1}.`;
      // The ids differ at both ends, since a format may keep only a part of one.
      const id = `0000010${words.length}-0000-4000-8000-00000000010${words.length}`;
      words.push(said);
      read.push(await writeAndRead(newEntry(neighbour, [newText(said)], id), ask));
    } else if (!read.includes(step)) {
      // A call and its result may be one entry.
      read.push(step);
    }
  }
  const history: JsonObject[] = [];
  let target: string | null = null;
  for (const { entry, link } of read) {
    history.push(link && relink ? await ask<JsonObject>("relink", { entry, target }) : entry);
    target = link?.id ?? target;
  }
  return { history, words };
}

/** The options with which a check or a repair uses this format. */
export function optionsFor(format: HistoryFormat): HistoryOptions {
  return { format: format.name, plugins: [{ apiVersion: 1, name: format.name, historyFormats: [format] }] };
}

function repairAndCheck(history: JsonObject[], format: HistoryFormat) {
  const options = optionsFor(format);
  return unlessRefused("the repair", () => {
    const { messages } = repairHistory(history, options);
    return {
      messages,
      errors: checkHistory(messages, options).findings.filter(({ severity }) => severity === "error"),
    };
  });
}

/** Fails the case if the work refuses a history. */
export function unlessRefused<T>(worker: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (InputError.is(error)) throw new CaseFailed({ message: `${worker} refused it: ${error.message}` });
    throw error;
  }
}
