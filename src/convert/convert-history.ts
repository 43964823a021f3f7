import { instanceOf } from "../container/instance-options";
import type { JsonObject } from "../json/record";
import { openHistory, type HistoryOptions } from "../repair/check-history";
import { convertSource, readSource, targetNamed } from "./conversion";
import type { ConversionReport } from "./report";

/** What {@link convertHistory} takes. */
export interface ConvertOptions extends Omit<HistoryOptions, "target"> {
  /** The agent or the format to convert to. */
  to: string;
  /** The host whose tools the source calls. The default is that of its format, or else Claude's. */
  from?: string;
  /** The folder that the session is to go on in. The default is the recorded one, or else `/`. */
  cwd?: string;
  /** The model, for a format that names the one to go on with. */
  model?: string;
}

/** What {@link convertHistory} gives. */
export interface HistoryConversion extends ConversionReport {
  /** The new session's id. */
  id: string;
  /** A list of messages, the lines of a session's file, or one document. It shares values with the source. */
  history: JsonObject | readonly JsonObject[];
  /** Whether a file of it has each entry on a line of its own. */
  isLines: boolean;
}

/**
 * Makes a new history, for another agent or API, of the conversation that a history's owner would send. Each call stays a
 * call with its result, in the target's own tool where it has one. It takes what {@link checkHistory} takes.
 *
 * @throws {@link InputError} if the source is in no known format or can't be repaired, or if the target is unknown.
 * @example
 * ```js
 * import { convertHistory } from "toolpact";
 *
 * const messages = [
 *   { role: "user", content: "List the files." },
 *   { role: "assistant", content: [{ type: "tool_use", id: "a", name: "Bash", input: { command: "ls" } }] },
 *   { role: "user", content: [{ type: "tool_result", tool_use_id: "a", content: "a.txt" }] },
 * ];
 * const { history, calls } = convertHistory(messages, { to: "pi" });
 * console.log(calls.exact, JSON.stringify(history).includes('"name":"bash"')); // 1 true
 * ```
 */
export function convertHistory(history: readonly unknown[] | object, options: ConvertOptions): HistoryConversion {
  const toolpact = instanceOf(options);
  const { to, from, format, mend, model } = options;
  const target = targetNamed(toolpact, to);
  const source = readSource(openHistory(history, { toolpact, format, mend }));
  const cwd = options.cwd ?? source.readings.cwd ?? "/";
  const choices = { id: crypto.randomUUID(), time: Date.now(), cwd, from, model };
  const { report, title, ...converted } = convertSource(source, target, choices, toolpact);
  return { ...converted, ...report };
}
