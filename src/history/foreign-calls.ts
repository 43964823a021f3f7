import { isRecord, type JsonObject } from "../json/record";
import { ID_KEY, isCallType, isResultRole, meaningOfKey } from "./call-spellings";
import type { Path } from "./entry-parts";

// A file that no format reads may still be some agent's session. Settings, schemas and notes speak of tools too, so a
// word is not enough here: an object counts only if it has two of the things that make a call.

const KIND_KEY = /^(type|kind|role|event|event_?type|part_?kind|block_?type)$/i;
const TOOL_KEY = /^(tool|function)_?name$/i;
const NAME_KEY = /^(name|tool|function|action)$/i;
/** `parameters` is left out, since that is where a tool's definition has its schema. */
const ARGUMENTS_KEY = /^((tool|function|action|raw)_?)?(input|args|arguments|params)$/i;
const RESULT_KEY = /^((tool|function)_?)?(output|result|response|observation)$/i;
const TIME_KEY = /^(timestamp|ts|created_?at)$/i;

/** The place of the first call or result in a value of no known format, at any depth. */
export function findForeignCall(value: unknown, standsForCall = false): Path | undefined {
  if (typeof value !== "object" || value === null) return undefined;
  if (isRecord(value) && isCall(value, standsForCall)) return [];
  if (isRecord(value) && isRulePack(value)) return undefined;
  const isList = Array.isArray(value);
  for (const [key, inner] of Object.entries(value)) {
    if (key === "examples") continue;
    const inside = findForeignCall(inner, isList ? standsForCall : meaningOfKey(key) === "calls");
    if (inside) return [isList ? Number(key) : key, ...inside];
  }
  return undefined;
}

/** A rule pack describes calls, and records none. */
function isRulePack({ apiVersion, kind }: JsonObject): boolean {
  return apiVersion === 1 && typeof kind === "string";
}

/** @param standsForCall - The object is under a key such as `tool_calls`. */
function isCall(object: JsonObject, standsForCall: boolean): boolean {
  const fields = Object.entries(object).filter(([, value]) => value != null);
  const has = (pattern: RegExp) => fields.some(([key]) => pattern.test(key));
  const hasText = (pattern: RegExp, fits = (text: string) => text !== "") =>
    fields.some(([key, value]) => typeof value === "string" && pattern.test(key) && fits(value));

  const hasPayload = has(ARGUMENTS_KEY) || has(RESULT_KEY);
  const isNamed = hasText(NAME_KEY) || hasText(TOOL_KEY);
  const hasId = hasText(/^id$/);
  if (hasText(ID_KEY)) return hasPayload || hasText(TOOL_KEY) || has(/^content$/);
  if (standsForCall || hasText(KIND_KEY, isCallKind)) return hasPayload || (hasId && (isNamed || has(NAME_KEY)));
  if (hasText(/^role$/, isResultRole)) return has(/^content$/);
  if (hasText(TOOL_KEY)) return hasPayload || has(/^parameters$/);
  // A server or a task in a file of settings has a name and arguments too, but those are a list, and it has no time.
  const hasArguments = fields.some(([key, value]) => ARGUMENTS_KEY.test(key) && !Array.isArray(value));
  const hasRun = has(RESULT_KEY) || has(TIME_KEY);
  if (hasText(/^action$/) && has(/^observation$/)) return true;
  if (hasArguments && hasText(/^(tool|action)$/) && hasRun) return true;
  return (
    isNamed &&
    fields.some(([key, value]) => /^(args|arguments)$/.test(key) && !Array.isArray(value)) &&
    (hasRun || hasId)
  );
}

function isCallKind(kind: string): boolean {
  return kind !== "tool" && isCallType(kind.replace(/[.:/ ]/g, "_"));
}
