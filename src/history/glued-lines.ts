import { parseExactly } from "../json/exact-numbers";
import { isTooDeep } from "../json/limits";
import type { JsonObject } from "../json/record";
import { strictSpelling, type CorrectedJson } from "../json/strict-spelling";

/** A whole entry in damaged text, as one line of JSON, and where it stood. */
export interface FoundEntry extends CorrectedJson {
  value: JsonObject;
  start: number;
  end: number;
}

/** How far to look for the punctuation around an object. */
const NEAR = 100;
/** No character is read in more failed tries than this, which keeps the time linear. What is passed over is a fragment. */
const MOST_TRIES = 16;
/** Where a transcript's line or a request opens the field that holds its messages. */
const WRAPPER = /"(?:message|payload)"\s*:\s*\{|"(?:messages|contents|input)"\s*:\s*\[(?=\s*\{)/g;
/** A tool's arguments may have a `role` too, but hardly one of these. */
const SPEAKERS: unknown[] = ["user", "assistant", "system", "developer", "model", "tool", "function", "toolResult"];

/**
 * The whole entries in text that does not parse. A write that was cut off leaves no newline, so the next entry lands on
 * the same line.
 */
export function unglue(text: string, isEntry: (value: JsonObject) => boolean): FoundEntry[] {
  const entries: FoundEntry[] = [];
  let from = 0;
  /** The ends of the objects around this place that did not parse. */
  let failedEnds: number[] = [];
  const wrappers = Array.from(text.matchAll(WRAPPER), ({ index }) => index).reverse();
  for (const [start, end] of objectSpans(text)) {
    if (start < from || end === undefined) continue;
    const before = text.slice(Math.max(from, start - NEAR), start);
    const after = text.slice(end, end + NEAR);
    const leads = before.endsWith("\n") || (start - from <= NEAR && /^[\s,]*$/.test(before));
    // Inside a torn entry, a comma or a bracket follows an object.
    if (leads ? /^\s*(,\s*"|\])/.test(after) : /^\s*[,\]}]/.test(after)) continue;
    failedEnds = failedEnds.filter((failedEnd) => failedEnd > start);
    if (failedEnds.length >= MOST_TRIES) continue;
    const found = parseLeniently(text.slice(start, end));
    if (!found) failedEnds.push(end);
    if (!found || isTooDeep(found.value)) continue;
    while (wrappers.length > 0 && wrappers.at(-1)! < from) wrappers.pop();
    const isWrapped = (wrappers.at(-1) ?? Infinity) < start;
    if (!leads && isInnerValue(found.value, before, after, isWrapped)) continue;
    // A transcript has kinds of entry that no format knows.
    const standsAlone = leads && /^[ \t\r,]*($|\n|\{)/.test(after);
    if (!standsAlone && !isEntry(found.value)) continue;
    const comma = /^[ \t]*,/.exec(after)?.[0] ?? "";
    const flaws = comma ? [...found.flaws, "a comma after it"] : found.flaws;
    from = end + comma.length;
    entries.push({ ...found, flaws, start, end: from });
  }
  return entries;
}

/**
 * A message that stands where a value would is either the next entry, or a part of the torn one, which was cut just
 * after it. It is the next entry if it ends the line, and the torn one is of no kind that wraps messages.
 */
function isInnerValue(value: JsonObject, before: string, after: string, isWrapped: boolean): boolean {
  if (!/[:,[]\s*$/.test(before)) return false;
  if (!("role" in value)) return isWrapped && "call_id" in value;
  const isIndented = /\n\s*$/.test(before);
  const endsLine = /^[ \t\r]*($|\n)/.test(after);
  return isWrapped || isIndented || !endsLine || !SPEAKERS.includes(value.role);
}

/**
 * Where each object starts, in order, and where it ends if it does. After a tear it is unknown which quotes open a
 * string, so braces are matched for both readings at once: those after an even number of quotes, and after an odd one.
 */
function objectSpans(text: string): [start: number, end?: number][] {
  const spans: [number, number?][] = [];
  let open: typeof spans = [];
  let openInOtherReading: typeof spans = [];
  for (const { 0: token, index } of text.matchAll(/\\["\\]|["{}]/g)) {
    if (token === '"') [open, openInOtherReading] = [openInOtherReading, open];
    if (token === "}") open.pop()?.push(index + 1);
    if (token !== "{") continue;
    const span: [number, number?] = [index];
    open.push(span);
    if (/^\{\s*"/.test(text.slice(index, index + NEAR))) spans.push(span);
  }
  return spans;
}

function parseLeniently(loose: string): (CorrectedJson & { value: JsonObject }) | undefined {
  try {
    const corrected = strictSpelling(loose);
    return { ...corrected, value: parseExactly(corrected.text) as JsonObject };
  } catch {
    return undefined;
  }
}
