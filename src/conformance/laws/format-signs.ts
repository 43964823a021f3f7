import type { FormatTraits } from "../../history/history-format";
import { isRecord, type JsonObject } from "../../json/record";
import { shown } from "../../json/schema";
import type { Ask } from "../case";
import { expectThat } from "../expect";
import { examplesLaw, exchangeIn, messagesIn, partsIn, readEntry, type ReadEntry } from "./format-reading";
import { checkTraits } from "./format-traits";
import { keptParts } from "./format-writing";
import type { Law } from "./law";

/** A smaller number of milliseconds is a day in 1973. */
const EARLIEST_TIME = 1e11;

const NO_MESSAGES = [{}, { name: "a-package", version: "1.0.0" }, { type: "unheard-of", data: {} }];

/** The laws that a reading agrees with what its entry plainly says. They go by common words, so they only warn. */
export function signLaws(entries: JsonObject[], traits: FormatTraits = {}): Law[] {
  const { results } = traits;
  return [
    examplesLaw(entries, "FORMAT-16", "traits", "its traits and their rules exist", async () => checkTraits(traits)),
    examplesLaw(
      entries,
      "FORMAT-16",
      "signs",
      "roles, times and thinking are read as they are stored",
      async (samples, ask) => {
        for (const message of await messagesIn(samples, ask)) {
          const [doubt] = [...entryDoubts(message, results), ...partDoubts(message)];
          expectThat(!doubt, () => `${doubt}: ${shown(message.entry, 400)}`);
        }
      },
    ),
    examplesLaw(entries, "FORMAT-16", "ids-meet", "an example's result answers an example's call", checkIdsMeet),
    examplesLaw(
      entries,
      "FORMAT-16",
      "no-message",
      "an object that is no message is not read as one",
      async (_, ask) => {
        for (const entry of NO_MESSAGES) {
          const role = (await readEntry(entry, ask))?.role;
          expectThat(!role, () => `${shown(entry)} is read as a message of the ${role}. Give undefined for it.`);
        }
      },
    ),
  ];
}

async function checkIdsMeet(entries: JsonObject[], ask: Ask): Promise<void> {
  const { call, result } = await exchangeIn(entries, ask);
  const ids = (await partsIn(entries, "call", ask)).map(({ part }) => part.id);
  expectThat(
    (await partsIn(entries, "result", ask)).some(({ part }) => ids.includes(part.id)),
    () => `the call is read with the id ${shown(call.part.id)}, and the result with ${shown(result.part.id)}`,
  );
}

function* entryDoubts(
  { entry, role, parts, timestamp }: ReadEntry,
  results: FormatTraits["results"],
): Generator<string> {
  const has = (type: string) => parts.some((part) => part.type === type && !("server" in part && part.server));
  if (has("call") && role !== "assistant") yield `a call is read as the ${role}'s`;
  if (has("result") && !has("call") && results !== "inline" && role !== "user")
    yield `a result is read as the ${role}'s, where results count as the user's`;
  if (entry.role === "system" && role !== "system") yield `a system message is read as the ${role}'s`;
  if (typeof timestamp === "number" && timestamp > 1e9 && timestamp < EARLIEST_TIME)
    yield `the timestamp ${timestamp} looks like seconds, and must be milliseconds`;
  if (typeof timestamp === "string" && Number.isNaN(Date.parse(timestamp)))
    yield `the timestamp ${shown(timestamp)} is no date`;
}

function* partDoubts(message: ReadEntry): Generator<string> {
  for (const part of keptParts(message)) {
    if (!isRecord(part.stored)) continue;
    const fields = Object.entries(part.stored);
    const isThinking = /^(think|thought|reasoning)/.test(String(part.stored.type ?? part.stored.kind));
    if (part.type === "text" && isThinking) yield "thinking is read as text";
    if (
      part.type === "thinking" &&
      !part.signed &&
      fields.some(([key, value]) => /^sig$|signature/i.test(key) && value)
    )
      yield "thinking with a signature is not read as signed, so a repair may change it";
    if (part.type !== "result" || !part.durationMs) continue;
    if (
      fields.some(([key, value]) => /sec(ond)?s?$|_s$/i.test(key) && !/milli/i.test(key) && value === part.durationMs)
    )
      yield "a duration in seconds is read as durationMs";
  }
}
