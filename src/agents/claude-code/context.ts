import { readContent } from "../../formats/anthropic";
import type { EntryReading, ResultPart } from "../../history/entry-reading";
import { nonEmpty, own, type JsonObject } from "../../json/record";

const CONTEXT_TAGS =
  "system-reminder|local-command-(?:caveat|stdout|stderr)|ide_opened_file|ide_selection|ide_diagnostics";
/** The CLI puts these on lines of their own, so a tag that the user names in a sentence stays. */
const CONTEXT_START = new RegExp(`^<(${CONTEXT_TAGS})>`, "m");
const REMINDER_END = "</system-reminder>";
const SLASH_COMMAND = /^<command-(?:name|message)>.*<\/command-\w+>\s*$/s;

/** Marks what the CLI itself has put into a user's line. */
export function markContext(entry: JsonObject, reading: EntryReading): void {
  // The images of a document that was read come in a line of this kind, and are kept.
  const isMeta = entry.isMeta === true;
  for (const part of reading.parts) {
    if (part.type === "result") markReminder(part);
    if (part.type !== "text") continue;
    if (isMeta) part.withoutContext = "";
    else if (SLASH_COMMAND.test(part.text)) part.withoutContext = typedCommand(part.text);
    else if (CONTEXT_START.test(part.text)) part.withoutContext = withoutContext(part.text);
  }
}

/** The CLI may end a result with reminders to its own model. */
function markReminder(part: ResultPart): void {
  let text = part.content;
  while (typeof text === "string" && text.trimEnd().endsWith(REMINDER_END)) {
    const start = text.lastIndexOf("\n\n<system-reminder>");
    // Words between that reminder's end and the last closing tag are the tool's own.
    if (start < 0 || text.indexOf(REMINDER_END, start) !== text.lastIndexOf(REMINDER_END)) return;
    text = part.withoutContext = text.slice(0, start);
  }
}

/** A slash command as the user typed it. The CLI's own have their name first, and a bare one says nothing to a model. */
function typedCommand(text: string): string {
  const name = /<command-name>(.*?)<\/command-name>/.exec(text)?.[1] ?? "";
  const args = /<command-args>(.*)<\/command-args>/s.exec(text)?.[1] ?? "";
  return text.startsWith("<command-name>") && args === "" ? "" : `${name} ${args}`.trim();
}

function withoutContext(text: string): string {
  let kept = "";
  let rest = text;
  for (let start = CONTEXT_START.exec(rest); start; start = CONTEXT_START.exec(rest)) {
    const closer = `</${start[1]}>`;
    const end = rest.indexOf(closer, start.index);
    if (end < 0) break;
    kept += rest.slice(0, start.index);
    rest = rest.slice(end + closer.length);
  }
  return (kept + rest).trim();
}

/** An attachment is the CLI's own context, unless it holds what the user typed while a turn was running. */
export function readAttachment({ attachment }: JsonObject, reading: EntryReading): void {
  if (own(attachment, "type") !== "queued_command" || (own(attachment, "commandMode") ?? "prompt") !== "prompt") {
    reading.injected = true;
    return;
  }
  const parts = readContent(own(attachment, "prompt"), "user", ["attachment", "prompt"]);
  reading.summary = parts.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n");
  reading.parts = parts.filter(({ type }) => type === "media");
}

/** A compaction, with the stretch of earlier lines that the CLI sends again after its summary. */
export function restartOf({ compactMetadata }: JsonObject): NonNullable<EntryReading["restarts"]> {
  const segment = own(compactMetadata, "preservedSegment");
  const [first, last, after] = ["headUuid", "tailUuid", "anchorUuid"].map((key) => nonEmpty(own(segment, key)));
  return first && last && after ? { resends: { first, last, after } } : {};
}
