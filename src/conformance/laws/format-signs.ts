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

const FOREIGN_RESULTS = [
  { role: "tool", tool_call_id: "call_1", content: "a.txt" },
  { role: "user", content: [{ type: "tool_result", tool_use_id: "call_1", content: "a.txt" }] },
  { type: "function_call_output", call_id: "call_1", output: "a.txt" },
];

const NO_MESSAGES = [{}, { name: "a-package", version: "1.0.0" }, { type: "unheard-of", data: {} }];

/** The laws that a reading agrees with what its entry plainly says. They go by common words, so they only warn. */
export function signLaws(entries: JsonObject[], traits: FormatTraits = {}): Law[] {
  return [
    examplesLaw(entries, "FORMAT-16", "traits", "its traits and their rules exist", async () => checkTraits(traits)),
    examplesLaw(
      entries,
      "FORMAT-16",
      "signs",
      "roles, times and thinking are read as they are stored",
      async (samples, ask) => {
        for (const message of await messagesIn(samples, ask)) {
          const [doubt] = [...entryDoubts(message, traits), ...partDoubts(message)];
          expectThat(!doubt, () => `${doubt}: ${shown(message.entry, 400)}`);
        }
      },
    ),
    examplesLaw(
      entries,
      "FORMAT-16",
      "foreign-result",
      "it recognises another format's result only if it can read it",
      checkForeignResults,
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

async function checkForeignResults(_: JsonObject[], ask: Ask): Promise<void> {
  for (const entry of FOREIGN_RESULTS) {
    if (!(await ask("recognises", { entry }))) continue;
    const results = await partsIn([entry], "result", ask);
    expectThat(
      results.some(({ part }) => part.id === "call_1"),
      () => `it recognises ${shown(entry, 400)}, but misses the result in it`,
    );
  }
}

async function checkIdsMeet(entries: JsonObject[], ask: Ask): Promise<void> {
  const { call, result } = await exchangeIn(entries, ask);
  const ids = (await partsIn(entries, "call", ask)).map(({ part }) => part.id);
  expectThat(
    (await partsIn(entries, "result", ask)).some(({ part }) => ids.includes(part.id)),
    () => `the call is read with the id ${shown(call.part.id)}, and the result with ${shown(result.part.id)}`,
  );
}

function* entryDoubts({ entry, role, parts, link, timestamp }: ReadEntry, traits: FormatTraits): Generator<string> {
  const { results = "separate" } = traits;
  const has = (type: string) => parts.some((part) => part.type === type && !("server" in part && part.server));
  if (has("call") && role !== "assistant") yield `a call is read as the ${role}'s`;
  if (has("result") && !has("call") && results !== "inline" && role !== "user")
    yield `a result is read as the ${role}'s, where results count as the user's`;
  if (has("result") && !has("call") && results === "inline")
    yield `traits.results is "inline", but a result stands apart from its call`;
  const parentKey = Object.keys(entry).find((key) => /^parent_?(id|uuid)?$/i.test(key));
  if (parentKey && entry[parentKey] && !link)
    yield `"${parentKey}" is not read as a link, so a branch that was left counts as sent`;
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
      fields.some(([key, value]) => /^(sig|seal)$|signature/i.test(key) && value)
    )
      yield "thinking with a signature is not read as signed, so a repair may change it";
    if (part.type !== "result" || !part.durationMs) continue;
    if (
      fields.some(([key, value]) => /sec(ond)?s?$|_s$/i.test(key) && !/milli/i.test(key) && value === part.durationMs)
    )
      yield "a duration in seconds is read as durationMs";
  }
}
