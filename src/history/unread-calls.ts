import { isRecord, type JsonObject } from "../json/record";
import { isCallOrResult, storedAt, type Path } from "./entry-parts";
import type { EntryReading, HistoryPart } from "./entry-reading";

// A format that passes over a call makes its result an orphan, and a repair would then destroy a sound history. So each
// entry is searched for whatever looks like a call or a result, in any spelling, and that the format has not read.

const ACT = "(call|use|result|response|invocation|output|return|request)";
const CALL_TYPE = new RegExp(`(tool|function)[_-]?${ACT}|[_-]call([_-](output|result))?$|^(dynamic-)?tool($|-)`, "i");
const CALL_KEY = new RegExp(`^(invalid_?)?(tool|function)_?${ACT}s?$`, "i");
const ID_KEY = /^((tool|function)_?)?(call|use)_?ids?$/i;
const RESULT_ROLE = /^(tool|function|ipython|observation)/i;
const ARGUMENTS_KEY = /^(input|args|arguments|parameters|params)$/;
const PAYLOAD_KEY = /^(input|args|arguments|output|result)$/;
/** What a program notes about a message may speak of tools, and holds no call. */
const METADATA_KEY = /_metadata(_|$)/;
/** Deep enough for a request's list of wrapped messages, and their blocks. */
const MAX_DEPTH = 6;

/** The place of a call or a result in an entry that is not among the parts that were read of it. */
export function findUnreadCall(entry: JsonObject, reading: EntryReading | undefined): Path | undefined {
  // An entry that the model never sees may well speak of a call, but must not be one.
  if (reading && !reading.role)
    return CALL_TYPE.test(String(entry.type)) && hasKey(entry, PAYLOAD_KEY) ? [] : undefined;
  const parts = reading?.parts ?? [];
  const known = new Map<unknown, HistoryPart>();
  const ids = new Set<unknown>();
  for (const part of parts) {
    if (part.type !== "other") known.set(storedAt(entry, part.path), part);
    if (isCallOrResult(part)) ids.add(part.id);
  }

  function search(value: unknown, depth: number): Path | undefined {
    if (typeof value !== "object" || value === null || depth > MAX_DEPTH) return undefined;
    const part = known.get(value);
    if (part) return isNearMiss(part, value) ? [] : undefined;
    if (Array.isArray(value)) return firstFound(value.entries(), (_, item) => search(item, depth + 1));
    const { type, role } = value as JsonObject;
    const hasResults = depth === 0 && (ids.size > 0 || parts.some(isApproval));
    if (typeof role === "string" && RESULT_ROLE.test(role) && !hasResults) return [];
    if (typeof type === "string" && CALL_TYPE.test(type) && !hasResults) return [];
    // A block of some new type is its format's own affair, unless it has both a call's id and a payload.
    if (depth > 0 && typeof type === "string" && !isMessageLike(value))
      return hasKey(value, ID_KEY) && hasKey(value, PAYLOAD_KEY) ? [] : undefined;
    return firstFound(Object.entries(value), (key, field) => searchField(key, field, depth));
  }

  function searchField(key: string, field: unknown, depth: number): Path | undefined {
    if (isEmpty(field) || METADATA_KEY.test(key)) return undefined;
    if (ID_KEY.test(key)) return ids.has(field) ? undefined : [];
    if (!CALL_KEY.test(key)) return search(field, depth + 1);
    if (!Array.isArray(field)) return known.has(field) ? search(field, depth + 1) : [];
    return firstFound(field.entries(), (_, item) => (known.has(item) ? search(item, depth + 1) : []));
  }

  const wrapper = wrapperPath(entry, parts);
  const inside = search(storedAt(entry, wrapper), 0);
  return inside && [...wrapper, ...inside];
}

/** A call or a result that was read as damaged, when it only spells its id or its arguments in another way. */
function isNearMiss(part: HistoryPart, stored: object): boolean {
  if (!isCallOrResult(part)) return false;
  if (part.type === "call" && part.input === undefined && hasKey(stored, ARGUMENTS_KEY)) return true;
  return part.id === "" && [stored].flat().some((block) => isRecord(block) && hasKey(block, ID_KEY));
}

/** The way to the message in an entry that wraps one. What stands around the message is not sent. */
function wrapperPath(entry: JsonObject, [first]: readonly HistoryPart[]): Path {
  const path = first?.path ?? [];
  let length = 0;
  while (length < path.length && isRecord(storedAt(entry, path.slice(0, length + 1)))) length++;
  return path.slice(0, length);
}

function isApproval(part: HistoryPart): boolean {
  return part.type === "note" && part.approval !== undefined;
}

function isMessageLike(value: object): boolean {
  return "role" in value || "tool_calls" in value;
}

function isEmpty(field: unknown): boolean {
  if (typeof field === "object") return field === null || Object.keys(field).length === 0;
  return typeof field !== "string" || field === "";
}

function hasKey(value: object, pattern: RegExp): boolean {
  return Object.entries(value).some(([key, field]) => pattern.test(key) && field != null && field !== "");
}

function firstFound<Key extends string | number>(
  fields: Iterable<[Key, unknown]>,
  find: (key: Key, field: unknown) => Path | undefined,
): Path | undefined {
  for (const [key, field] of fields) {
    const inside = find(key, field);
    if (inside) return [key, ...inside];
  }
  return undefined;
}
