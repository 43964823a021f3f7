import { join } from "node:path";
import { readJsonFile } from "../../io/json-document";
import type { JsonObject } from "../../json/record";
import { SUITE_FOLDER } from "../spec";

/** One call, as each of several hosts announces it and as each of several formats stores it. */
export const FOREIGN = readJsonFile(join(SUITE_FOLDER, "foreign-calls.json")) as {
  id: string;
  /** `mark` is the field that says what kind of event a line is. */
  lines: { owner: string; mark: string; line: JsonObject }[];
  entries: { owner: string; entry: JsonObject }[];
};
