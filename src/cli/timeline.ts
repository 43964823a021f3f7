import type { Command } from "commander";
import { basename } from "node:path";
import { TextSource } from "../io/text-source";
import { wantsColour } from "../text/paint";
import { jsonLine } from "../text/printable";
import { buildRows } from "../timeline/build-rows";
import { totalsText } from "../timeline/call-summary";
import { pageOf } from "../timeline/page";
import { readThreads } from "../timeline/read-threads";
import { terminalLines } from "../timeline/terminal";
import { pluginOption, toolpactWith } from "./options";
import { print, warn } from "./output";
import { withRereadable } from "./rereadable";
import { writeOutput } from "./write-output";

const DEFAULT_WIDTH = 120;

/** `toolpact timeline` */
export function define(command: Command): void {
  command
    .description("show a transcript or a hook log in display order")
    .argument("<file>", "told apart by content; - is stdin")
    .option("--html <file>", "write one page that needs no network; - is stdout")
    .option("--json", "print one JSON line a row")
    .addOption(pluginOption())
    .addHelpText("after", "\nExample:\n  toolpact timeline examples/parallel.transcript.jsonl --html timeline.html")
    .action(async (file: string, { html, json, plugin }: { html?: string; json?: boolean; plugin?: string[] }) => {
      const toolpact = await toolpactWith(plugin);
      await withRereadable(file, async (path, name) => {
        const conversations = readThreads(new TextSource(path, undefined, name), toolpact, warn);
        const rows = conversations.flatMap((threads) => buildRows(threads, toolpact.reorderer));
        if (html !== undefined) await writeOutput(html, bytesOf(pageOf({ title: basename(name), rows })), path);
        if (json) await print(rows.map(jsonLine));
        if (json || html !== undefined) return;
        await print(terminalLines(rows, process.stdout.columns || DEFAULT_WIDTH, wantsColour(process.stdout)));
        await print([`\n${totalsText(rows.flatMap(({ call }) => call ?? []))}\n`]);
      });
    });
}

function* bytesOf(pieces: Iterable<string>): Generator<Buffer> {
  for (const piece of pieces) yield Buffer.from(piece);
}
