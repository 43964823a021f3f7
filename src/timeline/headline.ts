import { inputSummary, tellingKey } from "../conversation/input-summary";
import { isRecord } from "../json/record";
import { counted } from "../text/printable";
import { fieldsOf } from "./fields";
import type { Row } from "./model";

/** What a closed row says: the words, or of a call its command, its file or the files of its patch. */
export function headlineOf({ kind, text, details, edits = [] }: Row): string {
  if (kind !== "call") return text;
  const input = details[0]!.value;
  const key = isRecord(input) ? tellingKey(input) : undefined;
  // The summary keeps the end of a long path, which says the most.
  if (key !== undefined && /path$/i.test(key)) return inputSummary(input);
  const files = [...new Set(edits.map(({ path }) => path))];
  // A long list may not fit on its line, so it says how long it is.
  if (files.length > 0) return (files.length > 2 ? `${counted(files.length, "file")}: ` : "") + files.join(", ");
  const texts = fieldsOf(input).filter((field) => field.isText && field.text !== "");
  const field = texts.find(({ path }) => path === key) ?? texts[0];
  if (!field) return text;
  // A command may be a list of words.
  const isList = isRecord(input) && Array.isArray(input[field.path]);
  return isList ? field.text.replaceAll("\n", " ") : field.text;
}
