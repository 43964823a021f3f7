import { BEGIN, END } from "../../conversation/patch/patch";
import { printable } from "../../text/printable";
import { cutText } from "../cut-text";
import { fieldsOf, type Field } from "../fields";
import type { FileEdit, Row } from "../model";
import { plainText } from "../plain-text";
import type { Block } from "./page-model";

/** A longer string has a block of its own. */
const LONGEST_INLINE = 100;
const PATCH_STAND_IN = "(the patch below)";

/** What a row shows when it is opened. */
export function blocksOf({ kind, text, details, edits = [] }: Row): Block[] {
  const blocks =
    kind === "call"
      ? details.flatMap((detail) =>
          detail.kind === "input"
            ? inputBlocks(detail.value, edits)
            : fieldBlocks(detail.label, fieldsOf(detail.value)),
        )
      : [{ label: "", text }];
  return blocks.map((block) => ({ ...block, label: plainText(block.label), text: plainText(block.text) }));
}

/** An input, less what its edits show, and then those. */
function inputBlocks(input: unknown, edits: readonly FileEdit[]): Block[] {
  const shown = new Set(edits.flatMap(({ shownFields = [] }) => shownFields));
  const patched = edits.filter(({ shownFields }) => !shownFields);
  const others = fieldsOf(input)
    .filter(({ path, text }) => !shown.has(path) && text !== edits[0]?.path)
    .map((field) => ({ ...field, text: withoutPatches(field.text, patched) }))
    .filter(({ text }) => text.trim() !== PATCH_STAND_IN);
  return [...fieldBlocks("input", others), ...edits.map(editBlock)];
}

/** The command around a patch stays. So does a patch that could not be read, which names none of these files. */
function withoutPatches(text: string, edits: readonly FileEdit[]): string {
  if (edits.length === 0) return text;
  const [start, ...patches] = text.split(BEGIN);
  const rests = patches.map((patch) => {
    const end = patch.lastIndexOf(END);
    const isShown = end >= 0 && edits.some(({ path }) => patch.includes(path.split(/[\\/]/).at(-1)!));
    return isShown ? PATCH_STAND_IN + patch.slice(end + END.length) : BEGIN + patch;
  });
  return start + rests.join("");
}

function editBlock({ action, path, movedFrom, text }: FileEdit): Block {
  const label = movedFrom === undefined ? `${action}: ${path}` : `move: ${movedFrom} → ${path}`;
  return { label, text, file: printable(path), ...(action !== "write" && { isDiff: true }) };
}

/** One block that lists the short fields, and then a block for each long one. */
function fieldBlocks(label: string, fields: readonly Field[]): Block[] {
  const standsAlone = ({ path, text }: Field) =>
    fields.length === 1 || path === "" || text.length > LONGEST_INLINE || text.includes("\n");
  const listed = fields.filter((field) => !standsAlone(field)).map(({ path, text }) => `${path}: ${text}`);
  const blocks = fields.filter(standsAlone).map(({ path, text }): Block => {
    const heading = path === "" || path === label ? label : `${label}: ${path}`;
    return { label: heading, text };
  });
  return listed.length > 0 ? [{ label, text: cutText(listed.join("\n")) }, ...blocks] : blocks;
}
