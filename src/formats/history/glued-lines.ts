import { isRecord } from "../../json/record";
import { causeOf } from "../../text/cause";
import { isTooDeep } from "../../json/limits";

const MAX_TRIES = 10_000;

/** What a line that does not parse holds: the text of each whole entry, and what is left. */
export interface Unglued {
  entries: string[];
  fragment: string;
}

/** A write that was cut off leaves no newline, so the next entry lands on the same line. */
export function unglue(line: string): Unglued {
  const entries: string[] = [];
  let fragment = "";
  let from = 0;
  let at = line.indexOf('{"');
  for (let tries = 0; at >= 0 && tries < MAX_TRIES; tries++) {
    const text = objectAt(line.slice(at));
    // Inside a torn entry, an object is followed by a comma or a bracket.
    if (text && isEntry(JSON.parse(text)) && !/^\s*[,\]}]/.test(line.slice(at + text.length))) {
      entries.push(text);
      fragment += line.slice(from, at);
      from = at + text.length;
    }
    at = line.indexOf('{"', at + (text?.length ?? 1));
  }
  return { entries, fragment: (fragment + line.slice(from)).trim() };
}

/** V8 says where the value ended when more text follows it. */
function objectAt(text: string): string | undefined {
  try {
    JSON.parse(text);
    return text.trimEnd();
  } catch (error) {
    const end = /^Unexpected non-whitespace character after JSON at position (\d+)/.exec(causeOf(error))?.[1];
    return end === undefined ? undefined : text.slice(0, Number(end)).trimEnd();
  }
}

/** A torn line may end just after a block or a message of its own, which is no entry. */
function isEntry(value: unknown): boolean {
  if (!isRecord(value) || isTooDeep(value)) return false;
  if (typeof value.type !== "string") return "hook_event_name" in value;
  return (
    ["parentUuid", "parentId", "sessionId", "leafUuid", "snapshot"].some((field) => field in value) ||
    (value.type === "message" && isRecord(value.message))
  );
}
