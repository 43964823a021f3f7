import type { AnsweredCall, CallResult, ConversationMessage } from "../history/conversation";
import type { CallPart, EntryWriting, Media, PartOrigin, ResultPart, WrittenPart } from "../history/entry-reading";
import type { FormatTraits } from "../history/history-format";
import type { JsonObject } from "../json/record";

// A format's `write` already spells text, calls and results for a repair. Its `create` asks for the same with these.

/** What a format's `write` needs to make an entry from nothing. */
export type NewEntry = Pick<EntryWriting, "role" | "parts" | "stored">;

/** What a repair never makes, and `write` so takes as it is stored. */
export interface NewSpelling {
  /** Where the results of an answer's calls stand. */
  results?: FormatTraits["results"];
  /** The block for an image or a document in a prompt. */
  media(media: Media): JsonObject;
  /** The content of a result. The default is its text. */
  content?(result: CallResult): unknown;
  /** What a call starts from, where the format has several kinds. */
  call?(call: AnsweredCall): JsonObject;
}

/** The entries that hold one message: itself, and then its results unless they are inline. */
export function newEntries({ role, parts }: ConversationMessage, spelling: NewSpelling): NewEntry[] {
  const said: WrittenPart[] = [];
  const results: WrittenPart[] = [];
  for (const part of parts) {
    if (part.type === "text") {
      said.push({ type: "text", path: [], text: part.text, changed: true });
    } else if (part.type === "media") {
      said.push({ type: "media", path: [], stored: spelling.media(part), changed: false });
    } else {
      const result = newResult(part, spelling);
      said.push(result.call);
      (spelling.results === "inline" ? said : results).push(result);
    }
  }
  const groups = spelling.results === "grouped" && results.length > 0 ? [results] : results.map((result) => [result]);
  return [{ role, parts: said }, ...groups.map((group): NewEntry => ({ role: "user", parts: group }))];
}

function newResult(
  answered: AnsweredCall,
  spelling: NewSpelling,
): ResultPart & PartOrigin & { call: CallPart & PartOrigin } {
  const { id, name, input, result } = answered;
  return {
    type: "result",
    path: [],
    id,
    content: spelling.content ? spelling.content(result) : result.text,
    isError: result.isError,
    changed: true,
    call: { type: "call", path: [], id, name, input, stored: spelling.call?.(answered), changed: true },
  };
}
