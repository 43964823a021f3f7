import type { Command } from "commander";
import type { Toolpact } from "../container/create-toolpact";
import { jsonLine } from "../json/json-line";
import { nameOfRecording } from "../sources/open-recording";
import { paint, wantsColour } from "../text/paint";
import { counted, printable, shorten } from "../text/printable";
import { alignedRow, columnWidths } from "../text/table";
import { caveats, OUTCOME_COLOURS, statusText, totalsText, type Outcome } from "../timeline/call-summary";
import { durationText } from "../timeline/duration-text";
import { formatOption } from "./finding-text";
import { listCalls, type ListedCall } from "./list-calls";
import { pluginOption, toolpactWith } from "./options";
import { print, warn } from "./output";
import { PairsSummary } from "./pairs-summary";
import { summaryLines } from "./pairs-summary-text";
import { forEachRecording } from "./recordings";

interface Flags {
  summary?: boolean;
  json?: boolean;
  format?: string;
  plugin?: string[];
}

/** `toolpact pairs` */
export function define(command: Command): void {
  command
    .description("list the tool calls of hook logs and histories, with their outcomes")
    .argument("<path...>", "files, told apart by content, or folders to search; - is stdin")
    .option("--summary", "sum up each tool, the commonest failures, the slowest calls and the findings")
    .option("--json", "print one JSON line a call, or one for the summary")
    .addOption(formatOption())
    .addOption(pluginOption())
    .addHelpText("after", "\nExample:\n  toolpact pairs examples/parallel.transcript.jsonl")
    .action(async (paths: string[], flags: Flags) => {
      const toolpact = await toolpactWith(flags.plugin);
      await (flags.summary ? summarise : list)(paths, toolpact, flags);
    });
}

function list(paths: readonly string[], toolpact: Toolpact, { json, format }: Flags): Promise<void> {
  const options = { pairer: toolpact.pairer, isForSummary: false };
  return forEachRecording(paths, toolpact, format, async (recording, sources, isOneOfSeveral) => {
    const name = nameOfRecording(sources);
    const { calls, unpaired, lackOfCalls } = listCalls(recording, sources, options);
    if (json) {
      if (lackOfCalls) warn(`${name}: ${lackOfCalls}`);
      return print(jsonLines(calls));
    }
    const heading = isOneOfSeveral ? [`${printable(name)}:`] : [];
    const facts = calls.map((call) => call.facts);
    const totals = [lackOfCalls ?? totalsText(facts), ...caveats(facts), ...unpairedText(unpaired)];
    const gap = isOneOfSeveral ? [""] : [];
    await print(linesOf(heading, rows(calls), totals, gap));
  });
}

async function summarise(paths: readonly string[], toolpact: Toolpact, { json, format }: Flags): Promise<void> {
  const summary = new PairsSummary();
  await forEachRecording(paths, toolpact, format, async (recording, sources) => {
    const listing = listCalls(recording, sources, { pairer: toolpact.pairer, isForSummary: true });
    if (listing.lackOfCalls) warn(`${nameOfRecording(sources)}: ${listing.lackOfCalls}`);
    summary.add(
      listing,
      sources.map(({ name }) => name),
    );
  });
  const result = summary.result();
  if (result.files > 0) await print(json ? [jsonLine(result)] : linesOf(summaryLines(result)));
}

function* jsonLines(calls: readonly ListedCall[]): Generator<string> {
  for (const { tool_use_id, tool_name, status, closed_by, facts, decision, file, session, input } of calls) {
    yield jsonLine({
      tool_use_id,
      tool_name,
      status,
      duration_ms: facts.durationMs,
      closed_by,
      guessed: facts.guessed,
      denied: facts.outcome === "denied" || undefined,
      decision,
      file,
      session_id: session ?? null,
      input_summary: input,
    });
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
