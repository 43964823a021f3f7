import type { JsonObject } from "../json/record";
import { memoizeByWord } from "./memoize-by-word";

// The words by which a type, a role or a key gives away a call or a result, in whatever format.

const ACT = "(call|use|result|response|invocation|output|return|request)";
const CALL_TYPE = new RegExp(`(tool|function)[_-]?${ACT}|[_-]call([_-](output|result))?$|^(dynamic-)?tool($|-)`, "i");
const CALL_KEY = new RegExp(`^(invalid_?)?(tool|function)_?${ACT}s?$`, "i");
const RESULT_ROLE = /^(tool|function|ipython|observation)/i;
/** What a program notes about a message may speak of tools, and holds no call. */
const METADATA_KEY = /_metadata(_|$)/;

// An event has more words for a call than a message has. These are matched without case or separators.
const EVENT_CALL_KEY =
  /^(tool|(tool|tooluse|toolcall|call)ids?|(tool|function)(name|input|args|arguments|params|parameters|calls?|uses?|results?|response|output|info))$/;
const EVENT_KIND_KEY = /^(type|kind|role|method|(hook)?event(name|type)?|hook|hookname|sessionupdate)$/;
const EVENT_CALL_KIND =
  /tool(?!s(list|changed))|(function|shell|computer|search|mcp)call|(command|shell|mcp)exec|filechange|(read|write|edit)file|file(read|write|edit)|runcommand/;

export const ID_KEY = /^((tool|function)_?)?(call|use)_?ids?$/i;
export const ARGUMENTS_KEY = /^(input|args|arguments|parameters|params)$/;
export const PAYLOAD_KEY = /^(input|args|arguments|output|result)$/;

export const isCallType = memoizeByWord((type) => CALL_TYPE.test(type));

export const isResultRole = memoizeByWord((role) => RESULT_ROLE.test(role));

/** What the field under a key holds, by the key's name. */
export const meaningOfKey = memoizeByWord((key) => {
  if (METADATA_KEY.test(key)) return "metadata";
  if (ID_KEY.test(key)) return "id";
  return CALL_KEY.test(key) ? "calls" : "anything";
});

/** Whether an object's own fields give away a call or a result, in an event of whatever host. */
export function isCallInEvent(object: JsonObject): boolean {
  let name: unknown;
  let functionName: unknown;
  let hasArguments = false;
  for (const key in object) {
    const value = object[key];
    if (Array.isArray(value) ? value.length === 0 : value == null) continue;
    const meaning = meaningOfEventKey(key);
    if (meaning === "call" || (meaning === "kind" && typeof value === "string" && isCallKind(value))) return true;
    if (meaning === "name") name = value;
    if (meaning === "function") functionName = value;
    hasArguments ||= meaning === "arguments";
  }
  return hasArguments && typeof (name ?? functionName) === "string";
}

const isCallKind = memoizeByWord((kind) => EVENT_CALL_KIND.test(plain(kind)));

const meaningOfEventKey = memoizeByWord((spelling) => {
  const key = plain(spelling);
  if (key === "name" || key === "function") return key;
  if (EVENT_CALL_KEY.test(key)) return "call";
  if (ARGUMENTS_KEY.test(key)) return "arguments";
  return EVENT_KIND_KEY.test(key) ? "kind" : "anything";
});

function plain(word: string): string {
  return word.toLowerCase().replace(/[^a-z]/g, "");
}
