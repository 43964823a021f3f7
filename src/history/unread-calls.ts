import { isRecord, mapped, type JsonObject } from "../json/record";
import {
  ARGUMENTS_KEY,
  ID_KEY,
  isCallInEvent,
  isCallType,
  isResultRole,
  meaningOfKey,
  PAYLOAD_KEY,
} from "./call-spellings";
import { isCallOrResult, storedAt, type Path } from "./entry-parts";
import type { EntryReading, HistoryPart } from "./entry-reading";

// A format that passes over a call makes its result an orphan, and a repair would then destroy a sound history. So each
// entry is searched for whatever looks like a call or a result, in any spelling, and that the format has not read.

/** Deep enough for a request's list of wrapped messages, and their blocks. */
const MAX_DEPTH = 6;
/** An event that nests deeper is taken to carry a call. */
const MAX_EVENT_DEPTH = 200;
/** Up to this many parts, to look through them all is quicker than to make an index of them. */
const FEW_PARTS = 8;

/** The place of a call or a result in an entry that is not among the parts that were read of it. */
export function findUnreadCall(entry: JsonObject, reading: EntryReading | undefined): Path | undefined {
  // An entry that the model never sees may well speak of a call, but must not be one.
  if (reading && !reading.role) return isCallType(String(entry.type)) && hasKey(entry, PAYLOAD_KEY) ? [] : undefined;
  const parts = reading?.parts ?? [];
  // An entry may wrap its message, and what stands around the message is not sent.
  const path = parts[0]?.path ?? [];
  let message = entry;
  let wrappers = 0;
  for (; wrappers < path.length; wrappers++) {
    const inner = message[path[wrappers]!];
    if (!isRecord(inner)) break;
    message = inner;
  }
  const inside = new UnreadSearch(entry, parts).search(message, 0);
  return inside && [...path.slice(0, wrappers), ...inside];
}

/**
 * Whether a line that no dialect knows seems to speak of a call or its result. Here a wrong yes is a refusal with a
 * reason, and a wrong no is a call that nobody judged, so no part of the line is passed over.
 */
export function carriesCall(line: JsonObject): boolean {
  // A hook that is only for the shell names no tool. Deeper down, `command` is as often a server's or a task's.
  if (typeof line.command === "string" || Array.isArray(line.command)) return true;
  return holdsCall(line, 0);
}

function holdsCall(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  if (depth > MAX_EVENT_DEPTH || (isRecord(value) && isCallInEvent(value))) return true;
  return Object.values(value).some((inner) => holdsCall(inner, depth + 1));
}

/** A search of one entry. Each step gives the path from its value to what it found. */
class UnreadSearch {
  /** What is stored of each part that the format knows. */
  private readonly stored: unknown[];
  private partsByStored: Map<unknown, HistoryPart> | undefined = undefined;
  private ids: Set<unknown> | undefined = undefined;

  constructor(
    entry: JsonObject,
    private readonly parts: readonly HistoryPart[],
  ) {
    this.stored = mapped(parts, ({ type, path }) => (type === "other" ? undefined : storedAt(entry, path)));
  }

  search(value: unknown, depth: number): Path | undefined {
    if (typeof value !== "object" || value === null || depth > MAX_DEPTH) return undefined;
    const part = this.partStoredAs(value);
    if (part) return isNearMiss(part, value) ? [] : undefined;
    return Array.isArray(value) ? this.searchList(value, depth, false) : this.searchObject(value as JsonObject, depth);
  }

  private searchList(list: readonly unknown[], depth: number, holdsCalls: boolean): Path | undefined {
    for (let index = 0; index < list.length; index++) {
      const inside = holdsCalls ? this.searchCall(list[index], depth + 1) : this.search(list[index], depth + 1);
      if (inside) return [index, ...inside];
    }
    return undefined;
  }

  /** A value that stands where only a call or a result does. */
  private searchCall(value: unknown, depth: number): Path | undefined {
    return this.partStoredAs(value) ? this.search(value, depth) : [];
  }

  private searchObject(value: JsonObject, depth: number): Path | undefined {
    const { type, role } = value;
    const speaksOfTools =
      (typeof role === "string" && isResultRole(role)) || (typeof type === "string" && isCallType(type));
    if (speaksOfTools && !(depth === 0 && this.parts.some(isAboutCall))) return [];
    // A block of some new type is its format's own affair, unless it has both a call's id and a payload.
    if (depth > 0 && typeof type === "string" && !isMessageLike(value))
      return hasKey(value, ID_KEY) && hasKey(value, PAYLOAD_KEY) ? [] : undefined;
    for (const key in value) {
      const field = value[key];
      if (typeof field !== "string" && typeof field !== "object") continue;
      const inside = this.searchField(key, field, depth);
      if (inside) return [key, ...inside];
    }
    return undefined;
  }

  private searchField(key: string, field: string | object | null, depth: number): Path | undefined {
    const meaning = meaningOfKey(key);
    if (meaning === "anything") return this.search(field, depth + 1);
    if (meaning === "metadata" || isEmpty(field)) return undefined;
    if (meaning === "id") return this.hasId(field) ? undefined : [];
    return Array.isArray(field) ? this.searchList(field, depth, true) : this.searchCall(field, depth + 1);
  }

  /** The last of the parts that were read from this value. */
  private partStoredAs(value: unknown): HistoryPart | undefined {
    if (value === undefined) return undefined;
    const { parts, stored } = this;
    if (parts.length > FEW_PARTS) {
      this.partsByStored ??= new Map(parts.map((part, index) => [stored[index], part]));
      return this.partsByStored.get(value);
    }
    for (let index = parts.length - 1; index >= 0; index--) if (stored[index] === value) return parts[index];
    return undefined;
  }

  private hasId(id: unknown): boolean {
    if (this.parts.length <= FEW_PARTS) return this.parts.some((part) => isCallOrResult(part) && part.id === id);
    this.ids ??= new Set(this.parts.filter(isCallOrResult).map((part) => part.id));
    return this.ids.has(id);
  }
}

/** A call or a result that was read as damaged, when it only spells its id or its arguments in another way. */
function isNearMiss(part: HistoryPart, stored: object): boolean {
  if (!isCallOrResult(part)) return false;
  if (part.type === "call" && part.input === undefined && hasKey(stored, ARGUMENTS_KEY)) return true;
  return part.id === "" && [stored].flat().some((block) => isRecord(block) && hasKey(block, ID_KEY));
}

function isAboutCall(part: HistoryPart): boolean {
  return isCallOrResult(part) || (part.type === "note" && part.approval !== undefined);
}

function isMessageLike(value: object): boolean {
  return "role" in value || "tool_calls" in value;
}

function isEmpty(field: string | object | null): boolean {
  if (typeof field === "string" || Array.isArray(field)) return field.length === 0;
  return field === null || Object.keys(field).length === 0;
}

function hasKey(value: object, pattern: RegExp): boolean {
  return Object.entries(value).some(([key, field]) => pattern.test(key) && field != null && field !== "");
}
