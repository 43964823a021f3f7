import type { Command } from "commander";
import { basename } from "node:path";
import { TextSource } from "../io/text-source";
import { groupSplitLogs } from "../sources/split-logs";
import { wantsColour } from "../text/paint";
import { jsonLine } from "../text/printable";
import { buildRows } from "../timeline/build-rows";
import { caveats, totalsText } from "../timeline/call-summary";
import { pageOf } from "../timeline/page";
import { readThreads } from "../timeline/read-threads";
import { terminalLines } from "../timeline/terminal";
import { pluginOption, toolpactWith } from "./options";
import { print, warn } from "./output";
import { withPipesCopied } from "./recordings";
import { writeOutput } from "./write-output";

const DEFAULT_WIDTH = 120;

/** `toolpact timeline` */
export function define(command: Command): void {
  command
    .description("show a transcript or a hook log in display order")
    .argument("<file...>", "told apart by content; - is stdin")
    .option("--html <file>", "write one page that needs no network; - is stdout")
    .option("--json", "print one JSON line a row")
    .addOption(pluginOption())
    .addHelpText("after", "\nExample:\n  toolpact timeline examples/parallel.transcript.jsonl --html timeline.html")
    .action(async (files: string[], { html, json, plugin }: { html?: string; json?: boolean; plugin?: string[] }) => {
      const toolpact = await toolpactWith(plugin);
      const given = files.map((file) => new TextSource(file));
      await withPipesCopied(given, async (sources) => {
        const recordings = groupSplitLogs(sources, toolpact).map((group) => readThreads(group, toolpact, warn));
        const conversations = recordings.flatMap((recording) => recording.conversations);
        const rows = conversations.flatMap((threads) => buildRows(threads, toolpact.reorderer));
        const calls = rows.flatMap(({ call }) => call ?? []);
        const lacks = recordings.flatMap(({ lackOfCalls }) => lackOfCalls ?? []);
        const totals = calls.length === 0 && lacks.length > 0 ? [] : [totalsText(calls)];
        const summary = [...totals, ...caveats(calls), ...lacks];
        if (html !== undefined) {
          const title = sources.map(({ name }) => basename(name)).join(" + ");
          const paths = sources.map(({ path }) => path);
          await writeOutput(html, bytesOf(pageOf({ title, rows, summary })), paths);
        }
        if (json) await print(rows.map(jsonLine));
        if (json || html !== undefined) return lacks.forEach(warn);
        await print(terminalLines(rows, process.stdout.columns || DEFAULT_WIDTH, wantsColour(process.stdout)));
        await print([`\n${summary.join("\n")}\n`]);
      });
    });
}

function* bytesOf(pieces: Iterable<string>): Generator<Buffer> {
  for (const piece of pieces) yield Buffer.from(piece);
}
