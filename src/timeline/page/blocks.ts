import { BEGIN } from "../../conversation/patch/patch";
import { cutText } from "../cut-text";
import { fieldsOf, type Field } from "../fields";
import type { Row } from "../model";
import { plainText } from "../plain-text";
import { diffText, type EditReader } from "./edits";
import type { Block } from "./page-model";

/** A longer string has a block of its own. */
const LONGEST_INLINE = 100;

/** What a row shows when it is opened. */
export function blocksOf({ kind, label, text, details }: Row, readEdits: EditReader): Block[] {
  const blocks =
    kind === "call"
      ? details.flatMap((detail) =>
          detail.kind === "input"
            ? inputBlocks(label, detail.value, readEdits)
            : fieldBlocks(detail.label, fieldsOf(detail.value)),
        )
      : [{ label: "", text }];
  return blocks.map((block) => ({ ...block, label: plainText(block.label), text: plainText(block.text) }));
}

function inputBlocks(tool: string, input: unknown, readEdits: EditReader): Block[] {
  const fields = fieldsOf(input);
  // A patch is a diff already, and says more than its edits do: which files it moves or deletes.
  const edits = fields.some(({ text }) => isPatch(text)) ? [] : readEdits(tool, input);
  const diffed = new Set(edits.flatMap(({ before, after }) => [before, after]));
  const others = fields.filter(({ text, isText }) => !(isText && diffed.has(text)));
  const diffs = edits.map((edit): Block => ({ label: "diff", text: diffText(edit), isDiff: true }));
  return [...fieldBlocks("input", others), ...diffs];
}

/** One block that lists the short fields, and then a block for each long one. */
function fieldBlocks(label: string, fields: readonly Field[]): Block[] {
  const standsAlone = ({ path, text }: Field) =>
    fields.length === 1 || path === "" || text.length > LONGEST_INLINE || text.includes("\n");
  const listed = fields.filter((field) => !standsAlone(field)).map(({ path, text }) => `${path}: ${text}`);
  const blocks = fields.filter(standsAlone).map(({ path, text }): Block => {
    const heading = path === "" || path === label ? label : `${label}: ${path}`;
    return { label: heading, text, ...(isPatch(text) && { isDiff: true }) };
  });
  return listed.length > 0 ? [{ label, text: cutText(listed.join("\n")) }, ...blocks] : blocks;
}

/** A patch may follow a line that names the program which applies it. */
function isPatch(text: string): boolean {
  return text.split("\n", 2).some((line) => line.trim() === BEGIN);
}
