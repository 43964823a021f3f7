import type { Command } from "commander";
import type { Toolpact } from "../container/create-toolpact";
import { inputSummary } from "../conversation/input-summary";
import type { TextSource } from "../io/text-source";
import { nonEmpty } from "../json/record";
import type { HookEvent, ToolPair } from "../pairing/pairer";
import { unpairedEvents } from "../pairing/unpaired-events";
import { nameOfRecording, openRecording } from "../sources/open-recording";
import { eventsOfHistory, shortenStrings, tornLineWarnings } from "../sources/read-events";
import { durationText } from "../timeline/duration-text";
import { caveats, factsOf, OUTCOME_COLOURS, statusOf, totalsText, type Outcome } from "../timeline/call-summary";
import { loggedDecision } from "../timeline/logged-decision";
import { statusText } from "../timeline/status-text";
import { paint, wantsColour } from "../text/paint";
import { counted, jsonLine, printable, shorten } from "../text/printable";
import { table } from "../text/table";
import { formatOption } from "./finding-text";
import { pluginOption, toolpactWith } from "./options";
import { print, warn } from "./output";
import { forEachRecording } from "./recordings";

const MAX_STRING = 1000;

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
      await forEachRecording(files, toolpact, async (sources, isOneOfSeveral) => {
        const name = nameOfRecording(sources);
        const { pairs, unpaired, lackOfCalls } = readPairs(sources, toolpact, options.format);
        if (options.json) {
          if (lackOfCalls) warn(`${name}: ${lackOfCalls}`);
          return print(jsonLines(pairs));
        }
        const heading = isOneOfSeveral ? [`${printable(name)}:`] : [];
        const facts = pairs.map(factsOf);
        const summary = [lackOfCalls ?? totalsText(facts), ...caveats(facts), ...unpairedText(unpaired)];
        const gap = isOneOfSeveral ? [""] : [];
        await print([...heading, ...rows(pairs), ...summary, ...gap].map((line) => line + "\n"));
      });
    });
}

/** A file's pairs and, if it is a log, its events that are in none. */
function readPairs(
  sources: readonly TextSource[],
  toolpact: Toolpact,
  format?: string,
): { pairs: ToolPair[]; unpaired: HookEvent[]; lackOfCalls?: string } {
  const { pairer } = toolpact;
  const opened = openRecording(sources, toolpact, warn, format);
  if (opened.kind === "log") {
    const events = Array.from(opened.events, ({ event }) => shortenStrings(event, MAX_STRING));
    const pairs = pairer.pair(events);
    const lackOfCalls = pairs.length === 0 ? opened.lackOfCalls() : undefined;
    return { pairs, unpaired: unpairedEvents(events, pairs), lackOfCalls };
  }
  const pairsByHistory = Array.from(opened.histories, (history) => {
    const events = eventsOfHistory(history);
    tornLineWarnings(nameOfRecording(sources), history.lines?.tornLines).forEach(warn);
    return pairer.pair(events);
  });
  return { pairs: pairsByHistory.flat(), unpaired: [] };
}

function* jsonLines(pairs: readonly ToolPair[]): Generator<string> {
  for (const pair of pairs) {
    const { pre, tool_use_id, tool_name, duration_ms, closed_by = null } = pair;
    const { guessed } = factsOf(pair);
    const status = statusOf(pair);
    yield jsonLine({ tool_use_id, tool_name, status, duration_ms, closed_by, guessed, decision: loggedDecision(pre) });
  }
}

function rows(pairs: readonly ToolPair[]): string[] {
  if (pairs.length === 0) return [];
  const cells = pairs.map((pair) => [
    printable(shorten(String(pair.tool_name), 40)),
    printable(inputSummary(pair.pre.tool_input)),
    statusText(factsOf(pair)),
    durationText(pair.duration_ms),
    printable(loggedDecision(pair.pre)?.rule ?? ""),
  ]);
  const hasRules = cells.some((row) => row.at(-1) !== "");
  const header = ["TOOL", "INPUT", "STATUS", "DURATION", hasRules ? "RULE" : ""];
  const style = (cell: string, column: number) => {
    if (column !== 2) return cell;
    const outcome = (Object.keys(OUTCOME_COLOURS) as Outcome[]).find((one) => cell.startsWith(one));
    return paint(outcome ? OUTCOME_COLOURS[outcome] : "bold", cell, true);
  };
  return [...table([header, ...cells], wantsColour(process.stdout) ? style : undefined), ""];
}

function unpairedText(events: readonly HookEvent[]): string[] {
  const counts = new Map<string, number>();
  for (const event of events) {
    const kind = nonEmpty(event.hook_event_name) ?? "other";
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
  }
  const kinds = [...counts].map(([kind, count]) => `${count} ${kind}`).join(", ");
  return events.length === 0 ? [] : [printable(`${counted(events.length, "event")} in no pair: ${kinds}`)];
}
