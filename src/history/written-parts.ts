import { own, type JsonObject } from "../json/record";
import { wellFormed } from "../json/surrogates";
import { isBlank, isBlankBlock, storedAt } from "./entry-parts";
import type { CallPart, EntryReading, PartOrigin, ResultPart, WrittenPart } from "./entry-reading";
import type { Item, Part } from "./view";

/** Gives an item's entry as it was stored, and what its format read in it. */
export type Reread = (item: Item) => { entry: JsonObject; reading: EntryReading };

/** A part of the view, with its edits applied to its content, as the plain parts that a format writes. */
export function writtenParts(part: Part, reread: Reread): WrittenPart[] {
  const parts = edited(part, reread);
  return part.edit?.wellFormed ? wellFormed(parts) : parts;
}

function edited(part: Part, reread: Reread): WrittenPart[] {
  const { edit, id, kind, partner } = part;
  const callOf = (call: Part) => writtenParts(call, reread)[0] as CallPart & PartOrigin;
  if (edit?.call) {
    const server = kind === "serverResult";
    const call = callOf(edit.call);
    return [{ type: "result", path: [], id, content: edit.text, isError: true, server, call, changed: true }];
  }
  const { entry, reading } = reread(part.source);
  const read = reading.parts[part.position]!;
  const written = { ...read, stored: storedAt(entry, read.path), changed: edit !== undefined };
  if (written.type === "text") return [{ ...written, text: edit?.text ?? written.text }];
  if (written.type === "call") return [{ ...written, id, input: edit?.standIn ? standIn(written) : written.input }];
  if (written.type !== "result") return [written];
  if (edit?.label) return labelled(edit.label, written);
  const { content } = written;
  const kept = edit?.noEmptyText && Array.isArray(content) ? content.filter((block) => !isBlankBlock(block)) : content;
  return [{ ...written, id, content: kept, ...(partner && { call: callOf(partner) }) }];
}

/** Arguments that are no object are kept whole inside one, and never completed. */
function standIn({ input }: CallPart): JsonObject {
  return { cut_off_arguments: input ?? null };
}

/** A result's content as the parts of a user's message. Images stay images. */
function labelled(label: string, { content, attachments = [], server }: ResultPart): WrittenPart[] {
  const text = (words: string): WrittenPart => ({ type: "text", path: [], text: words, changed: true });
  const blocks = Array.isArray(content) && !server ? content : [content];
  const said = blocks.filter((block) => block != null && !isBlank(block) && !isBlankBlock(block));
  return [
    text(label),
    ...said.map((block): WrittenPart => {
      if (attachments.includes(block)) return { type: "media", path: [], stored: block, changed: false };
      if (typeof block === "string") return text(block);
      const words = own(block, "text");
      const isOnlyText = typeof words === "string" && (blocks === content || Object.keys(block).length === 1);
      return text(isOnlyText ? words : JSON.stringify(block));
    }),
  ];
}
