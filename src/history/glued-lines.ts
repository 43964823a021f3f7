import { isTooDeep } from "../json/limits";
import type { JsonObject } from "../json/record";

/** Each failed try reads the rest of the line, so a line that is all damage would take quadratic time. */
const MAX_FAILED_TRIES = 10_000;

/** What a line that does not parse holds: the text of each whole entry, and what is left. */
export interface Unglued {
  entries: string[];
  fragment: string;
}

/** A write that was cut off leaves no newline, so the next entry lands on the same line. */
export function unglue(line: string, isEntry: (value: JsonObject) => boolean): Unglued {
  const entries: string[] = [];
  let fragment = "";
  let from = 0;
  let failedTries = 0;
  let at = line.indexOf('{"');
  while (at >= 0 && failedTries < MAX_FAILED_TRIES) {
    const found = objectAt(line, at);
    if (!found) failedTries++;
    if (found && !isInsideAnother(line, at, found) && !isTooDeep(found.value) && isEntry(found.value)) {
      entries.push(line.slice(at, found.end));
      fragment += line.slice(from, at);
      from = found.end;
    }
    at = line.indexOf('{"', found?.end ?? at + 1);
  }
  return { entries, fragment: (fragment + line.slice(from)).trim() };
}

interface Found {
  value: JsonObject;
  end: number;
}

/** The object that starts here, if it is whole. */
function objectAt(line: string, start: number): Found | undefined {
  let depth = 0;
  let isInString = false;
  for (let at = start; at < line.length; at++) {
    const char = line[at];
    if (char === "\\") at++;
    else if (char === '"') isInString = !isInString;
    else if (char === "{" && !isInString) depth++;
    else if (char === "}" && !isInString) depth--;
    if (depth > 0) continue;
    try {
      return { value: JSON.parse(line.slice(start, at + 1)) as JsonObject, end: at + 1 };
    } catch {
      return undefined;
    }
  }
  return undefined;
}

/** Inside a torn entry, a comma or a bracket follows an object, unless the tear comes just after the entry's message. */
function isInsideAnother(line: string, start: number, { value, end }: Found): boolean {
  if (/^\s*[,\]}]/.test(line.slice(end, end + 100))) return true;
  return "role" in value && /[:,[]\s*$/.test(line.slice(Math.max(0, start - 100), start));
}
