import type { Command } from "commander";
import type { Toolpact } from "../container/create-toolpact";
import { inputSummary } from "../conversation/input-summary";
import type { TextSource } from "../io/text-source";
import { nonEmpty } from "../json/record";
import { denialsIn, deniedAmong, type CallMention } from "../pairing/late-denials";
import { pairFeed, type PairedFeed } from "../pairing/pair-feed";
import type { HookEvent, Pairer, ToolPair } from "../pairing/pairer";
import type { Decision } from "../policy/control-policy";
import { nameOfRecording, type Recording } from "../sources/open-recording";
import { eventsOfHistory, shortenStrings, tornLineWarnings, type HostEvent } from "../sources/read-events";
import { durationText } from "../timeline/duration-text";
import {
  caveats,
  factsOf,
  loggedDecision,
  OUTCOME_COLOURS,
  statusOf,
  statusText,
  totalsText,
  type Outcome,
} from "../timeline/call-summary";
import type { CallFacts } from "../timeline/model";
import { paint, wantsColour } from "../text/paint";
import { jsonLine } from "../json/json-line";
import { counted, printable, shorten } from "../text/printable";
import { alignedRow, columnWidths } from "../text/table";
import { formatOption } from "./finding-text";
import { pluginOption, toolpactWith } from "./options";
import { print, warn } from "./output";
import { forEachRecording } from "./recordings";

const MAX_STRING = 1000;

/** All that is printed of a call. It holds none of the call's events, so that they can be let go. */
interface ListedCall extends Pick<ToolPair, "tool_use_id" | "tool_name" | "closed_by"> {
  input: string;
  status: ReturnType<typeof statusOf>;
  facts: CallFacts;
  decision: Decision | undefined;
}

/** `toolpact pairs` */
export function define(command: Command): void {
  command
    .description("list the tool calls of a hook log or a history, with their outcomes")
    .argument("<file...>", "told apart by content; - is stdin")
    .option("--json", "print one JSON line a call")
    .addOption(formatOption())
    .addOption(pluginOption())
    .addHelpText("after", "\nExample:\n  toolpact pairs examples/parallel.transcript.jsonl")
    .action(async (files: string[], options: { json?: boolean; format?: string; plugin?: string[] }) => {
      const toolpact = await toolpactWith(options.plugin);
      await forEachRecording(files, toolpact, options.format, async (recording, sources, isOneOfSeveral) => {
        const name = nameOfRecording(sources);
        const { calls, unpaired, lackOfCalls } = listCalls(recording, sources, toolpact);
        if (options.json) {
          if (lackOfCalls) warn(`${name}: ${lackOfCalls}`);
          return print(jsonLines(calls));
        }
        const heading = isOneOfSeveral ? [`${printable(name)}:`] : [];
        const facts = calls.map((call) => call.facts);
        const summary = [lackOfCalls ?? totalsText(facts), ...caveats(facts), ...unpairedText(unpaired)];
        const gap = isOneOfSeveral ? [""] : [];
        await print(linesOf(heading, rows(calls), summary, gap));
      });
    });
}

/** A file's calls and, if it is a log, a count of its events that are in no pair. */
function listCalls(
  opened: Recording,
  sources: readonly TextSource[],
  toolpact: Toolpact,
): PairedFeed<ListedCall> & { lackOfCalls?: string } {
  const { pairer } = toolpact;
  if (opened.kind === "log") {
    const paired = listLog(opened.events, pairer);
    return { ...paired, lackOfCalls: paired.calls.length === 0 ? opened.lackOfCalls() : undefined };
  }
  const callsByHistory = Array.from(opened.histories, (history) => {
    const events = eventsOfHistory(history);
    tornLineWarnings(nameOfRecording(sources), history.lines?.tornLines).forEach(warn);
    return pairFeed(drained(events), pairer, listed).calls;
  });
  return { calls: callsByHistory.flat(), unpaired: new Map() };
}

/** A call may be listed, and its events let go, long before a line says that it was denied. */
function listLog(events: Iterable<HostEvent>, pairer: Pairer): PairedFeed<ListedCall> {
  const denials: CallMention[] = [];
  const unsuccessful = new Map<ListedCall, CallMention>();

  function* shortened(): Generator<HookEvent> {
    let position = 0;
    for (const { event } of events) {
      for (const denial of denialsIn(event, position++)) denials.push(denial);
      yield shortenStrings(event, MAX_STRING);
    }
  }

  const paired = pairFeed(shortened(), pairer, (pair) => {
    const { pre, status, tool_use_id: id } = pair;
    const call = listed(pair);
    if (status !== "success")
      unsuccessful.set(call, { id, session: nonEmpty(pre.session_id), position: pre.toolpact_position as number });
    return call;
  });
  const candidates = paired.calls.filter((call) => unsuccessful.has(call));
  for (const call of deniedAmong(candidates, denials, (one) => unsuccessful.get(one)!)) call.facts.outcome = "denied";
  return paired;
}

/** Takes each event out of its list, so that it can be let go once its call is listed. */
function* drained(events: HookEvent[]): Generator<HookEvent> {
  events.reverse();
  while (events.length > 0) yield events.pop()!;
}

function listed(pair: ToolPair): ListedCall {
  const { pre, tool_use_id, tool_name, closed_by = null } = pair;
  return {
    tool_use_id,
    tool_name,
    closed_by,
    input: inputSummary(pre.tool_input),
    status: statusOf(pair),
    facts: factsOf(pair),
    decision: loggedDecision(pre),
  };
}

function* jsonLines(calls: readonly ListedCall[]): Generator<string> {
  for (const { tool_use_id, tool_name, status, closed_by, facts, decision } of calls) {
    const { durationMs: duration_ms, guessed } = facts;
    const denied = facts.outcome === "denied" || undefined;
    yield jsonLine({ tool_use_id, tool_name, status, duration_ms, closed_by, guessed, denied, decision });
  }
}

function* linesOf(...sections: Iterable<string>[]): Generator<string> {
  for (const section of sections) for (const line of section) yield line + "\n";
}

/** The cells are made twice, to measure them and to print them, so that a long table is never held whole. */
function* rows(calls: readonly ListedCall[]): Generator<string> {
  if (calls.length === 0) return;
  const widths = columnWidths(cellsOf(calls));
  const style = wantsColour(process.stdout) ? paintStatus : undefined;
  for (const cells of cellsOf(calls)) yield alignedRow(cells, widths, style);
  yield "";
}

function* cellsOf(calls: readonly ListedCall[]): Generator<string[]> {
  const hasRules = calls.some(({ decision }) => decision?.rule);
  yield ["TOOL", "INPUT", "STATUS", "DURATION", hasRules ? "RULE" : ""];
  for (const { tool_name, input, facts, decision } of calls) {
    yield [
      printable(shorten(String(tool_name), 40)),
      printable(input),
      statusText(facts),
      durationText(facts.durationMs),
      printable(decision?.rule ?? ""),
    ];
  }
}

function paintStatus(cell: string, column: number): string {
  if (column !== 2) return cell;
  const outcome = (Object.keys(OUTCOME_COLOURS) as Outcome[]).find((one) => cell.startsWith(one));
  return paint(outcome ? OUTCOME_COLOURS[outcome] : "bold", cell, true);
}

function unpairedText(counts: ReadonlyMap<string, number>): string[] {
  const total = [...counts.values()].reduce((sum, count) => sum + count, 0);
  const kinds = [...counts].map(([kind, count]) => `${count} ${kind}`).join(", ");
  return total === 0 ? [] : [printable(`${counted(total, "event")} in no pair: ${kinds}`)];
}
