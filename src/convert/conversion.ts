import type { Agent } from "../agents/agent";
import type { Toolpact } from "../container/create-toolpact";
import { hostOfHistory } from "../container/host-of-history";
import type { ConversationMessage, NewHistory } from "../history/conversation";
import type { History } from "../history/history";
import type { HistoryFormat } from "../history/history-format";
import { readHistory } from "../history/read-history";
import type { StoredHistory } from "../history/stored-history";
import type { JsonObject } from "../json/record";
import { openHistory } from "../repair/check-history";
import { findFaults, mendFaults, type Change, type Finding } from "../repair/run-rules";
import { causeOf } from "../text/cause";
import { InputError } from "../text/input-error";
import { counted, shorten } from "../text/printable";
import { suggest } from "../text/suggest";
import { MessageList, type ListSetup } from "./message-list";
import { tally, type ConversionReport } from "./report";
import { addSent } from "./sent-conversation";
import { SourceReadings } from "./source-readings";
import { callTranslator } from "./translate-call";

const TITLE_LENGTH = 80;

/** What a history is converted to. */
export interface Target {
  /** It has `create`. */
  format: HistoryFormat;
  /** Set where an agent was named. */
  agent?: Agent;
}

/** A history that has been read and mended. */
export interface Source {
  stored: StoredHistory;
  history: History;
  readings: SourceReadings;
  repairs: Change[];
}

/** What the new session is to be. */
export interface SessionChoices extends Pick<ListSetup, "readMedia"> {
  id: string;
  cwd: string;
  time: number;
  model?: string;
  /** The mapping of the source's tools, in place of the one that its format names. */
  from?: string;
}

/** A new history, which has passed the check. */
export interface Conversion {
  id: string;
  title: string;
  /** The lines of a file, or one document. */
  history: JsonObject | readonly JsonObject[];
  isLines: boolean;
  report: ConversionReport;
}

/** A history that was understood, but from which no sound one can be made. */
export class Unconvertible extends InputError {}

/** The agent or else the format with this name. */
export function targetNamed({ agents, formats }: Toolpact, name: string): Target {
  const writable = formats.filter((format) => format.create);
  const agent = agents.find((one) => one.name === name);
  const format = writable.find((one) => one.name === (agent?.sessions?.format ?? name));
  if (format) return { format, agent };
  const names = [...new Set([...agents.filter((one) => one.sessions), ...writable].map((one) => one.name))].sort();
  if (agent || formats.some((one) => one.name === name))
    throw new InputError(name, `toolpact can't write its sessions. The targets are ${names.join(", ")}.`);
  throw new InputError(name, `there is no such agent or format. ${suggest(name, names)}`);
}

/** Reads and mends a history. It refuses one that still has an error then. `cwd` is its folder, if it names none. */
export function readSource(stored: StoredHistory, cwd?: string): Source {
  const readings = new SourceReadings(stored.format.innerCalls?.(), cwd);
  const history = readHistory(stored, (read) => readings.add(read));
  const { changes, remaining } = mendFaults(history, stored);
  refuseErrors(stored.source, remaining, "it can't be repaired");
  return { stored, history, readings, repairs: changes };
}

/** Translates a source, has the target's format write it, and checks that. */
export function convertSource(source: Source, target: Target, choices: SessionChoices, toolpact: Toolpact): Conversion {
  const { stored, history, readings, repairs } = source;
  const { format, agent } = target;
  const { id, cwd, time, model, readMedia } = choices;
  const report: ConversionReport = {
    from: stored.format.name,
    to: format.name,
    messages: 0,
    calls: { total: 0, exact: 0, lossy: 0, kept: 0 },
    notes: [],
    leftOut: {},
    adjusted: {},
    repairs,
  };
  const hosts = [choices.from ?? hostOfHistory(stored, toolpact), agent?.host ?? format.host];
  const [from, to] = hosts.map((host) => mappingOf(host, toolpact));
  const setup = {
    translate: callTranslator(from, to),
    isSameHost: from?.host === to?.host,
    startTime: time,
    readMedia,
  };
  const list = new MessageList(format, setup, report);
  addSent(history, readings, list, report);
  if (stored.body) tally(report.leftOut, "subagent's history", stored.format.embedded?.(stored.body).length ?? 0);
  const { messages } = list;
  if (messages.length === 0) throw new Unconvertible(stored.source, "it has no message to convert.");
  report.messages = messages.length;

  const title = titleOf(messages);
  let created: NewHistory;
  let written: Conversion["history"];
  try {
    created = format.create!({ id, cwd, time, title, ...(model !== undefined && { model }), messages });
    written = "lines" in created ? [...created.lines] : created.document;
  } catch (error) {
    throw new InputError(stored.source, `the format "${format.name}" failed: ${causeOf(error)}`);
  }
  checkWritten(openHistory(written, { toolpact, format: format.name }), list.calls, stored.source);
  return { id: created.id ?? id, title, history: written, isLines: "lines" in created, report };
}

/** An agent whose tools are Claude's may be named as a host, though it has no mapping. */
function mappingOf(name: string | undefined, toolpact: Toolpact): ReturnType<Toolpact["mapping"]> | undefined {
  const agent = toolpact.agents.find((one) => one.name === name);
  const host = agent ? agent.host : name;
  return host === undefined ? undefined : toolpact.mapping(host);
}

function checkWritten(written: StoredHistory, calls: number, source: string): void {
  const history = readHistory(written);
  const problem = `as ${written.format.name} it would fail the check`;
  refuseErrors(source, findFaults(history, written), problem);
  const answered = history.byKind.call.filter(({ partner }) => partner).length;
  if (answered !== calls)
    throw new Unconvertible(source, `${problem}: of ${counted(calls, "call")}, ${answered} read back with a result.`);
}

function refuseErrors(source: string, findings: readonly Finding[], problem: string): void {
  const [first, ...others] = findings.filter(({ severity }) => severity === "error");
  if (!first) return;
  const more = others.length > 0 ? `, and ${counted(others.length, "more error")}` : "";
  throw new Unconvertible(source, `${problem}: ${first.location}: ${first.message} [${first.rule}]${more}`);
}

function titleOf([first]: readonly ConversationMessage[]): string {
  const words = first!.parts.flatMap((part) => (part.type === "text" ? part.text : []))[0] ?? "Converted session";
  const start = words.trimStart().slice(0, TITLE_LENGTH * 4);
  return shorten(start.replace(/\s+/g, " ").trim(), TITLE_LENGTH).toWellFormed();
}
