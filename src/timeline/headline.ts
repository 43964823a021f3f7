import { inputSummary, tellingKey } from "../conversation/input-summary";
import { BEGIN } from "../conversation/patch/patch";
import { readPatch } from "../conversation/patch/read-patch";
import { isRecord } from "../json/record";
import { fieldsOf } from "./fields";
import type { Row } from "./model";

/** What a closed row says: the words, or of a call its command, its file or the files of its patch. */
export function headlineOf({ kind, text, details }: Row): string {
  if (kind !== "call") return text;
  const input = details[0]!.value;
  const texts = fieldsOf(input).filter((field) => field.isText && field.text !== "");
  const patch = texts.find((field) => field.text.includes(BEGIN));
  const read = patch && readPatch(patch.text.slice(patch.text.indexOf(BEGIN)));
  if (read && "changes" in read) return read.changes.map(({ path }) => path).join(", ");

  const key = isRecord(input) ? tellingKey(input) : undefined;
  // The summary keeps the end of a long path, which says the most.
  if (key !== undefined && /path$/i.test(key)) return inputSummary(input);
  const field = texts.find(({ path }) => path === key) ?? texts[0];
  if (!field) return text;
  // A command may be a list of words.
  const isList = isRecord(input) && Array.isArray(input[field.path]);
  return isList ? field.text.replaceAll("\n", " ") : field.text;
}
