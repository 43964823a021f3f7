import type { Command } from "commander";
import type { Toolpact } from "../container/create-toolpact";
import { inputSummary } from "../conversation/input-summary";
import { TextSource } from "../io/text-source";
import { nonEmpty } from "../json/record";
import type { HookEvent, ToolPair } from "../pairing/pairer";
import { unpairedEvents } from "../pairing/unpaired-events";
import { openSource } from "../sources/open-source";
import { eventsOfHistory, eventsOfLog, shortenStrings, tornLineWarnings } from "../sources/read-events";
import { durationText } from "../timeline/duration-text";
import { outcomeOf, OUTCOME_COLOURS, totalsText, type Outcome } from "../timeline/call-summary";
import { loggedDecision } from "../timeline/logged-decision";
import { paint, wantsColour } from "../text/paint";
import { counted, jsonLine, printable, shorten } from "../text/printable";
import { table } from "../text/table";
import { formatOption } from "./finding-text";
import { pluginOption, toolpactWith } from "./options";
import { forEachFile, print, warn } from "./output";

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
      await forEachFile(files, async (file) => {
        const source = new TextSource(file);
        const { pairs, unpaired } = readPairs(source, toolpact, options.format);
        if (options.json) return print(jsonLines(pairs));
        const heading = files.length > 1 ? [`${printable(source.name)}:`] : [];
        const rest = unpairedText(unpaired);
        const totals = totalsText(pairs.map((pair) => ({ outcome: outcomeOf(pair), durationMs: pair.duration_ms })));
        const gap = files.length > 1 ? [""] : [];
        await print([...heading, ...rows(pairs), totals, ...rest, ...gap].map((line) => line + "\n"));
      });
    });
}

/** A file's pairs and, if it is a log, its events that are in none. */
function readPairs(
  source: TextSource,
  toolpact: Toolpact,
  format?: string,
): { pairs: ToolPair[]; unpaired: HookEvent[] } {
  const { pairer } = toolpact;
  const opened = openSource(source, toolpact, { format });
  if (opened.kind === "log") {
    const events = Array.from(eventsOfLog(opened, toolpact, source.name), (event) => shortenStrings(event, MAX_STRING));
    tornLineWarnings(source.name, opened.tornLines).forEach(warn);
    const pairs = pairer.pair(events);
    return { pairs, unpaired: unpairedEvents(events, pairs) };
  }
  const pairsByHistory = Array.from(opened.histories, (history) => {
    const events = eventsOfHistory(history);
    tornLineWarnings(source.name, history.lines?.tornLines).forEach(warn);
    return pairer.pair(events);
  });
  return { pairs: pairsByHistory.flat(), unpaired: [] };
}

function* jsonLines(pairs: readonly ToolPair[]): Generator<string> {
  for (const { pre, tool_use_id, tool_name, status, duration_ms, closed_by = null } of pairs) {
    yield jsonLine({ tool_use_id, tool_name, status, duration_ms, closed_by, decision: loggedDecision(pre) });
  }
}

function rows(pairs: readonly ToolPair[]): string[] {
  if (pairs.length === 0) return [];
  const cells = pairs.map((pair) => [
    printable(shorten(String(pair.tool_name), 40)),
    printable(inputSummary(pair.pre.tool_input)),
    outcomeOf(pair),
    durationText(pair.duration_ms),
    printable(loggedDecision(pair.pre)?.rule ?? ""),
  ]);
  const hasRules = cells.some((row) => row.at(-1) !== "");
  const header = ["TOOL", "INPUT", "STATUS", "DURATION", hasRules ? "RULE" : ""];
  const style = (cell: string, column: number) =>
    column === 2 ? paint(OUTCOME_COLOURS[cell.trim() as Outcome] ?? "bold", cell, true) : cell;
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
