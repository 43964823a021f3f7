import type { Node, ParseError } from "jsonc-parser";
import { causeOf } from "../text/cause";
import { InputError } from "../text/input-error";
import { sameJson } from "../json/difference";
import { isTooDeep, TOO_DEEP } from "../json/limits";
import { TextSource } from "./text-source";

/** Reads a file that is one JSON value, such as a rule pack. */
export function readJsonFile(path: string): unknown {
  const source = new TextSource(path);
  return parseDocument(source.text(), source.name);
}

/** Parses one JSON value. An error gives the line and the column. */
export function parseDocument(text: string, name: string, Failure = InputError): unknown {
  if (text.trim() === "") throw new Failure(name, "the file is empty");
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new Failure(name, locate(text) ?? `not valid JSON: ${causeOf(error)}`);
  }
  if (isTooDeep(value)) throw new Failure(name, TOO_DEEP);
  return value;
}

/**
 * Refuses a document in which an object has a key twice, with different values: `JSON.parse` drops all but the last.
 *
 * @param value - What `text` was parsed to.
 * @param onlyUnder - The one top-level key that is read, if the rest of the document is another program's.
 */
export function refuseRepeatedKeys(text: string, value: unknown, name: string, onlyUnder?: string): void {
  // The parser that knows positions takes milliseconds to load, which each run of the hook would pay.
  if (countKeys(text) === countKeys(JSON.stringify(value))) return;
  const { parseTree, getNodeValue } = require("jsonc-parser") as typeof import("jsonc-parser");

  function check(node: Node, onlyKey?: string): void {
    if (node.type === "array") node.children!.forEach((item) => check(item));
    if (node.type !== "object") return;
    const earlier = new Map<string, Node>();
    for (const property of node.children!) {
      const [key, inner] = property.children as [Node, Node];
      if (onlyKey !== undefined && key.value !== onlyKey) continue;
      const first = earlier.get(key.value);
      if (first && !sameJson(getNodeValue(first), getNodeValue(inner))) {
        const problem = `the key ${JSON.stringify(key.value)} is repeated, so its value at ${placeOf(text, first.offset)} would be lost`;
        throw new InputError(name, `${placeOf(text, key.offset)}: ${problem}. Merge the two.`);
      }
      earlier.set(key.value, inner);
      check(inner);
    }
  }
  check(parseTree(text)!, onlyUnder);
}

/** In valid JSON, each colon outside a string follows a key. */
function countKeys(json: string): number {
  return (
    json
      .replace(/\\./g, "")
      .replace(/"[^"]*"/g, "")
      .split(":").length - 1
  );
}

function placeOf(text: string, offset: number): string {
  const before = text.slice(0, offset).split("\n");
  return `line ${before.length}, column ${before.at(-1)!.length + 1}`;
}

/** V8 often gives no position. */
function locate(text: string): string | undefined {
  const { parse, printParseErrorCode } = require("jsonc-parser") as typeof import("jsonc-parser");
  const errors: ParseError[] = [];
  try {
    parse(text, errors, { disallowComments: true });
  } catch {
    return TOO_DEEP;
  }
  if (!errors[0]) return undefined;
  const cause = printParseErrorCode(errors[0].error)
    .replace(/\B[A-Z]/g, " $&")
    .toLowerCase();
  return `${placeOf(text, errors[0].offset)}: not valid JSON (${cause})`;
}
