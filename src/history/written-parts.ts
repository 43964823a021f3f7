import { stringifyExactly } from "../json/exact-numbers";
import { own, type JsonObject } from "../json/record";
import { wellFormed } from "../json/surrogates";
import { isBlank, isBlankBlock, storedAt } from "./entry-parts";
import type { CallPart, EntryReading, PartOrigin, ResultPart, WrittenPart } from "./entry-reading";
import { saysNothing } from "./part-flaws";
import type { Edit, Item, Part } from "./view";

/** Gives an item's entry as it was stored, and what its format read in it. */
export type Reread = (item: Item) => { entry: JsonObject; reading: EntryReading };

/** A part of the view, with its edits applied to its content, as the plain parts that a format writes. */
export function writtenParts(part: Part, reread: Reread): WrittenPart[] {
  const parts = edited(part, reread);
  return part.edit?.wellFormed ? wellFormed(parts) : parts;
}

function edited(part: Part, reread: Reread): WrittenPart[] {
  const { edit = {}, kind, partner } = part;
  const callOf = (call: Part) => writtenParts(call, reread)[0] as CallPart & PartOrigin;
  if (edit.made) return [{ ...edit.made, path: [], changed: true }];
  if (edit.call) {
    const call = callOf(edit.call);
    const outcome = { content: edit.text, isError: true, server: kind === "serverResult" };
    const name = call.pairsByName && { name: call.name };
    return [{ type: "result", path: [], id: call.id, ...name, ...outcome, call, changed: true }];
  }
  const { entry, reading } = reread(part.source);
  const read = reading.parts[part.position]!;
  const itemId = edit.itemId !== undefined && { itemId: edit.itemId };
  const written = { ...read, stored: storedAt(entry, read.path), changed: part.edit !== undefined, ...itemId };
  if (written.type === "text") return [{ ...written, text: edit.text ?? written.text }];
  if (written.type === "thinking" && edit.label) return labelled(edit.label, { content: written.text });
  if (written.type !== "call" && written.type !== "result") return [written];
  // The view's id may be one that was made up to pair by name.
  const id = edit.renamed ? part.id : written.id;
  if (written.type === "call") {
    const signed = edit.signed && { signed: true };
    return [{ ...written, id, name: edit.name ?? written.name, input: inputOf(written, edit), ...signed }];
  }
  if (edit.label) {
    const { attachments } = written;
    return labelled(edit.label, edit.onlyAttachments ? { content: attachments, attachments } : written);
  }
  if (edit.withoutTools)
    written.toolReferences = written.toolReferences?.filter((tool) => !edit.withoutTools!.includes(tool));
  const name = written.name !== undefined && { name: edit.name ?? written.name };
  return [{ ...written, id, ...name, content: contentOf(written, edit), ...(partner && { call: callOf(partner) }) }];
}

function inputOf(call: CallPart, { noArguments, standIn: standsIn }: Edit): unknown {
  if (noArguments) return {};
  return standsIn ? standIn(call) : call.input;
}

function contentOf({ content, attachments = [] }: ResultPart, { noEmptyText, errorText }: Edit): unknown {
  const isLeftOut = (block: unknown) =>
    ((noEmptyText || errorText !== undefined) && isBlankBlock(block)) ||
    (errorText !== undefined && attachments.includes(block));
  const kept =
    Array.isArray(content) && content.some(isLeftOut) ? content.filter((block) => !isLeftOut(block)) : content;
  return errorText !== undefined && saysNothing(kept) ? errorText : kept;
}

/** Arguments that are no object are kept whole inside one, and never completed. */
function standIn({ input }: CallPart): JsonObject {
  return { cut_off_arguments: input ?? null };
}

/** A result's content as the parts of a user's message. Images stay images. */
function labelled(
  label: string,
  { content, attachments = [], server }: Pick<ResultPart, "content" | "attachments" | "server">,
): WrittenPart[] {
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
      return text(isOnlyText ? words : stringifyExactly(block));
    }),
  ];
}
