import type { Command } from "commander";
import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import { TextSource } from "../io/text-source";
import { writeOutput } from "../io/write-output";
import { wantsColour } from "../text/paint";
import { EditReader } from "../timeline/edits/edit-reader";
import { jsonRows } from "../timeline/json-rows";
import { PageLimit } from "../timeline/page/page-limit";
import { readTimeline } from "../timeline/read-timeline";
import { terminalLines } from "../timeline/terminal";
import { pluginOption, toolpactWith } from "./options";
import { print, warn } from "./output";
import { withPipesCopied } from "./recordings";
import { repairCommand } from "./repair-command";

const DEFAULT_WIDTH = 120;

interface Flags {
  html?: string;
  json?: boolean;
  plugin?: string[];
}

/** `toolpact timeline` */
export function define(command: Command): void {
  command
    .description("show a transcript or a hook log in display order")
    .argument("<file...>", "told apart by content; - is stdin")
    .option("--html <file>", "write one page that needs no network; - is stdout")
    .option("--json", "print one JSON line a row")
    .addOption(pluginOption())
    .addHelpText("after", "\nExample:\n  toolpact timeline examples/parallel.transcript.jsonl --html timeline.html")
    .action(async (files: string[], flags: Flags) => {
      const given = files.map((file) => new TextSource(file));
      await withPipesCopied(given, (sources) => show(sources, flags));
    });
}

async function show(sources: TextSource[], flags: Flags): Promise<void> {
  const { html, json } = flags;
  const toolpact = await toolpactWith(flags.plugin);
  const title = sources.map(({ name }) => basename(name)).join(" + ");
  const limit = html === undefined ? undefined : new PageLimit(title);
  const timeline = readTimeline(sources, {
    toolpact,
    editReader: new EditReader(toolpact),
    report: warn,
    repairCommand: (source, rule) => commandFor(source, rule, flags),
    onKept: (content) => limit?.countContent(content),
  });
  const rows = timeline.conversations.flatMap((conversation) => conversation.rows);

  if (html !== undefined) {
    // Only a page needs its script and its style.
    const { isPage, pageOf } = require("../timeline/page/page") as typeof import("../timeline/page/page");
    const inputs = sources.map(({ path }) => path);
    await writeOutput(html, limit!.wholePage(pageOf(title, timeline)), { inputs, isEarlierOutput: isPage });
  }
  if (json) await print(jsonRows(rows));
  if (json || html !== undefined) return timeline.lacks.forEach(warn);
  await print(terminalLines(rows, process.stdout.columns || DEFAULT_WIDTH, wantsColour(process.stdout)));
  await print([`\n${timeline.summary.join("\n")}\n`]);
}

function commandFor({ path, name }: TextSource, rule: string | undefined, { html, plugin = [] }: Flags): string {
  // A page is read later, so its commands must work from any folder.
  const placed = (file: string) => (html !== undefined && existsSync(file) ? resolve(file) : file);
  // What came from a pipe was read from a copy, which will be gone.
  const file = path === name ? placed(path) : "-";
  const mend = rule === undefined ? [] : ["--mend", rule];
  return repairCommand(file, [...mend, ...plugin.flatMap((one) => ["--plugin", placed(one)])]);
}
