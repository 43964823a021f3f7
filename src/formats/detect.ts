import { isRecord, type JsonObject } from "../json/record";
import { InputError } from "../text/input-error";
import { suggest } from "../text/suggest";
import { anthropic } from "./anthropic";
import { claudeCodeTranscript } from "./claude-code/transcript";
import type { Format } from "./history/format";
import { openaiChat } from "./openai-chat";
import { piSession } from "./pi/session";

const FORMATS = [piSession, claudeCodeTranscript, openaiChat, anthropic];

/** The names that `--format` takes. */
export const FORMAT_NAMES = FORMATS.map(({ name }) => name).sort();

/** A format by its name. */
export function formatNamed(name: string): Format {
  const format = FORMATS.find((one) => one.name === name);
  if (!format) throw new InputError("format", `unknown format "${name}". ${suggest(name, FORMAT_NAMES)}`);
  return format;
}

/** The format that one entry shows, if it shows one. A message of plain text could be in several. */
export function formatShownBy(entry: unknown): Format | undefined {
  return isRecord(entry) ? FORMATS.find((format) => format.recognises(entry)) : undefined;
}

/** For messages of which none shows a format: the rules on calls don't apply to them, so this matters little. */
export function plainFormat(entries: readonly unknown[]): Format | undefined {
  const messages = entries.filter((entry): entry is JsonObject => isRecord(entry) && typeof entry.role === "string");
  if (messages.length === 0 && entries.length > 0) return undefined;
  return messages[0]?.role === "system" ? openaiChat : anthropic;
}
