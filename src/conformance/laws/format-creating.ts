import type { AnsweredCall, Conversation, ConversationMessage, FormatCapacity } from "../../history/conversation";
import type { ReplayedEntry } from "../../history/edit-log";
import type { HistoryPart, Media, ResultPart } from "../../history/entry-reading";
import { isRecord, listOf, own, type JsonObject } from "../../json/record";
import { shown } from "../../json/schema";
import { checkHistory } from "../../repair/check-history";
import type { Ask } from "../case";
import { expectSame, expectThat, expectValid, validatorOf } from "../expect";
import { withAskedFormat } from "../harness/asked-format";
import type { Declared } from "../harness/protocol";
import { readBack } from "./format-reading";
import { unlessRefused } from "./format-repair";
import { lawOver, type Law } from "./law";

const TIME = Date.UTC(2026, 0, 1);
const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAAC0lEQVR4nGNgAAIAAAUAAXpeqz8AAAAASUVORK5CYII=";
const ODD_TEXT = 'Ünï 🙂 "quoted" \\ $& </b>\n\tand a second line';

/** The laws of a format that can write a history from nothing. Any other format gets none. */
export function creatingLaws(provider: Declared): Law[] {
  if (!provider.create) return [];
  const inputs = conversationsFor(provider.capacity ?? {}).map((conversation) => ({ conversation }));
  return [
    lawOver(inputs, {
      id: "law/format/created-reads-back",
      description: "a history that it writes from nothing reads back as the same conversation",
      requirements: ["FORMAT-8"],
      async check({ conversation }, ask) {
        const entries = await createEntries(conversation, provider, ask);
        await expectReadsAs(conversation, entries, provider.capacity ?? {}, ask);
      },
    }),
    lawOver(inputs, {
      id: "law/format/created-is-sound",
      description: "it recognises a history that it writes from nothing, and check finds nothing in it",
      requirements: ["FORMAT-9"],
      async check({ conversation }, ask) {
        const entries = await createEntries(conversation, provider, ask);
        const { findings } = await withAskedFormat(provider, ask, (format) => {
          expectThat(entries.some(format.recognises), () => `it recognises nothing in ${shown(entries, 800)}`);
          const plugins = [{ apiVersion: 1 as const, name: format.name, historyFormats: [format] }];
          return unlessRefused("check", () => checkHistory(entries, { format: format.name, plugins }));
        });
        expectThat(findings.length === 0, () => `check finds ${shown(findings[0], 400)} in ${shown(entries, 800)}`);
      },
    }),
  ];
}

/** Ids have nine letters and digits, which fits the strictest provider. */
function call(number: number, result: Partial<AnsweredCall["result"]>, input: JsonObject = {}): AnsweredCall {
  const whole = { text: `Output ${number}.`, media: [], isError: false, ...result };
  return { type: "call", id: `call0000${number}`, name: `tool_${number}`, input, result: whole };
}

function conversationsFor({ mediaTypes = [], mediaInResults }: FormatCapacity): Conversation[] {
  const words = (text: string) => ({ type: "text" as const, text });
  const conversationOf = (...turns: [role: string, ...parts: object[]][]): Conversation => ({
    id: "00000000-0000-4000-8000-000000000001",
    cwd: "/project",
    time: TIME,
    title: "Begin.",
    messages: turns.map(([role, ...parts], index) => ({ role, parts, time: TIME + index }) as ConversationMessage),
  });
  const all = [
    conversationOf(["user", words("Begin.")], ["assistant", call(1, {}, { path: "a.txt" })]),
    conversationOf(
      ["user", words("Begin.")],
      ["assistant", words("Three at once."), call(1, {}), call(2, { isError: true }), call(3, { text: "" })],
      ["assistant", call(4, { text: ODD_TEXT }, { text: ODD_TEXT, list: [1, null, { flag: false }] })],
      ["assistant", words(ODD_TEXT)],
      ["user", words("Go on.")],
      ["user", words(ODD_TEXT)],
    ),
  ];
  if (!mediaTypes.includes("image/png") && !mediaTypes.includes("image/*")) return all;
  const image = { mediaType: "image/png", data: PIXEL };
  const withImages = conversationOf(
    ["user", words("Begin."), { type: "media", ...image }],
    ["assistant", call(1, { media: mediaInResults ? [image] : [] })],
    ["user", words("Go on.")],
  );
  return [...all, withImages];
}

async function createEntries(
  conversation: Conversation,
  { bodyField, log }: Declared,
  ask: Ask,
): Promise<JsonObject[]> {
  const created = await ask<unknown>("create", { conversation });
  const document = own(created, "document");
  const entries = own(created, "lines") ?? (isRecord(document) ? own(document, bodyField ?? "") : document);
  expectThat(
    Array.isArray(entries) && entries.every(isRecord),
    () =>
      `it must give { lines }, or a { document } that is a list or has one in its bodyField: ${shown(created, 400)}`,
  );
  if (!log) return entries;
  const replayed = await ask<ReplayedEntry[]>("replayLog", { entries });
  expectValid(validatorOf({ type: "array", items: { type: "object", required: ["entry"] } }), replayed, "replayLog ");
  return replayed.filter(({ isDropped }) => !isDropped).map(({ entry }) => entry);
}

const mediaGist = (media: Partial<Media> | undefined) => ({ mediaType: media?.mediaType, data: media?.data });

/** What a format must keep of a message's part. It may join texts, so those are compared line by line. */
function gist(role: string, part: HistoryPart | ConversationMessage["parts"][number]): JsonObject[] {
  if (part.type === "text") return part.text.split("\n").flatMap((line) => (line === "" ? [] : { role, line }));
  if (part.type === "call") return [{ role, id: part.id, name: part.name, input: part.input }];
  if (part.type === "media") return [{ role, ...mediaGist("path" in part ? part.media : part) }];
  return [];
}

async function expectReadsAs({ messages }: Conversation, entries: JsonObject[], capacity: FormatCapacity, ask: Ask) {
  const said: JsonObject[] = [];
  const results: ResultPart[] = [];
  const failed = new Set<string>();
  for (const entry of entries) {
    const { role, parts, skipped, injected } = await readBack(entry, ask);
    for (const part of parts) {
      // An entry that the model never sees may still tell of a failure.
      if (part.type === "result" && (part.isError || part.outcome === "failure")) failed.add(part.id);
      if (!role || skipped || injected) continue;
      if (part.type === "result") results.push(part);
      else said.push(...gist(role, part));
    }
  }
  const meant = messages.flatMap(({ role, parts }) => parts.flatMap((part) => gist(role, part)));
  expectSame(meant, said, "the words, images and calls that it reads back ");

  const calls = messages.flatMap(({ parts }) => parts.filter((part): part is AnsweredCall => part.type === "call"));
  const idsOf = (all: readonly { id: string }[]) => all.map(({ id }) => id);
  expectSame(idsOf(calls), idsOf(results), "the ids of the results that it reads back ");
  calls.forEach(({ id, result }, index) => {
    const read = results[index]!;
    const text = wordsOf(read);
    // With no flag for a failure, a format may say so in words.
    const isSame = result.isError && capacity.lacksErrorFlag ? text.includes(result.text) : text === result.text;
    expectThat(isSame, () => `the result ${shown(result.text)} reads back as ${shown(text)}`);
    expectSame(result.media.map(mediaGist), (read.media ?? []).map(mediaGist), `the media of the result ${id} `);
    if (!capacity.lacksErrorFlag) expectSame(result.isError, failed.has(id), `whether the call ${id} failed `);
  });
}

function wordsOf({ text, content }: ResultPart): string {
  if (text !== undefined) return text;
  const words = listOf(content ?? []).map((block) => (typeof block === "string" ? block : own(block, "text")));
  return words.filter((one) => typeof one === "string").join("\n");
}
