import { resolve } from "node:path";
import { appendEvent } from "../io/append-event";
import { isRecord, own, type JsonObject } from "../json/record";
import { causeOf } from "../text/cause";
import { InputError } from "../text/input-error";
import { jsonLine } from "../json/json-line";

/** The fields that are logged. Each holds a name, an id or a figure. Any text may hold a secret, so none is here. */
const VALUES = new Set(
  [
    ["type", "subtype", "uuid", "request_id", "id", "tool_use_id", "name", "tool_name", "method", "behavior"],
    ["model", "claude_code_version", "apiKeySource", "status", "is_error", "isError", "stop_reason", "shouldQuery"],
    ["terminal_reason", "api_error", "api_error_status", "error_status", "attempt", "max_retries", "retry_delay_ms"],
    ["rateLimitType", "resetsAt", "utilization", "total_cost_usd", "supersedes", "retracted_message_uuids"],
    ["input_tokens", "output_tokens", "cache_read_input_tokens", "cache_creation_input_tokens"],
  ].flat(),
);

/** The fields in which those are looked for. A call's `input` and `arguments` are not among them. */
const PARTS = new Set(
  [
    ["event", "message", "content", "content_block", "delta", "usage"],
    ["request", "response", "params", "mcp_response", "result", "rate_limit_info"],
  ].flat(),
);

/** Records the course of one CLI process where `TOOLPACT_DEBUG` says: in a file, or with `1` on stderr. */
export class DebugLog {
  private static count = 0;
  private readonly run = `${process.pid}-${++DebugLog.count}`;

  private constructor(private readonly append: (entry: JsonObject) => void) {}

  /**
   * Logs that a process starts, if the variable is set.
   *
   * @throws {@link toolpact!InputError | InputError} if the file can't be written.
   */
  static start(setting: string | undefined, executable: string, args: string[]): DebugLog | undefined {
    if (!setting || /^(0|false)$/i.test(setting)) return undefined;
    const file = resolve(setting);
    const log = new DebugLog(/^(1|true)$/i.test(setting) ? toStderr : (entry) => appendEvent(file, entry));
    try {
      log.append({ run: log.run, start: { executable, flags: args.filter((arg) => /^--?[\w-]+$/.test(arg)) } });
    } catch (error) {
      throw new InputError("TOOLPACT_DEBUG", `${file} can't be written: ${causeOf(error)}`);
    }
    return log;
  }

  /** Logs a line of the protocol, without its words. */
  line(direction: "sent" | "received", line: JsonObject | undefined): void {
    if (own(line?.event, "type") !== "content_block_delta") this.note({ [direction]: outline(line) });
  }

  /** Logs an entry, which must hold no text of the CLI's or the user's. */
  note(entry: JsonObject): void {
    try {
      this.append({ run: this.run, ...entry });
    } catch {
      // A disk that fills up must not end the turn.
    }
  }
}

function toStderr(entry: JsonObject): void {
  process.stderr.write(jsonLine({ ...entry, timestamp: new Date().toISOString() }));
}

function outline(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(outline);
  if (!isRecord(value)) return undefined;
  const kept: JsonObject = {};
  for (const [name, field] of Object.entries(value)) {
    if (VALUES.has(name) && !isRecord(field)) kept[name] = field;
    if (PARTS.has(name)) kept[name] = outline(field);
  }
  return kept;
}
