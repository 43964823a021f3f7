import { Option, type Command } from "commander";
import { rmSync } from "node:fs";
import { repairFile, type FileRepair } from "../sources/repair-file";
import { isStdout } from "../io/destination";
import { stampOf, writeOutput } from "../io/write-output";
import { InputError } from "../text/input-error";
import { wantsColour } from "../text/paint";
import { jsonLine } from "../json/json-line";
import { counted, printable, shorten } from "../text/printable";
import { findingLine, formatOption, targetOption } from "./finding-text";
import { saveLeftOut } from "./left-out-file";
import { openInput } from "./open-input";
import { pluginOption, repeated, toolpactWith } from "./options";
import { print } from "./output";
import { clearProgress, Progress } from "./progress";
import { isPipe, withRereadable } from "./rereadable";

/** A change quotes the whole fragment that it drops, which may be megabytes. */
const LONGEST_MESSAGE = 2000;

interface Flags {
  output?: string;
  inPlace?: boolean;
  dryRun?: boolean;
  format?: string;
  target?: string;
  mend?: string[];
  plugin?: string[];
  json?: boolean;
}

/** `toolpact repair` */
export function define(command: Command): void {
  command
    .description("mend a history, and report every change")
    .argument("<file>", "- is stdin")
    .addOption(
      new Option("-o, --output <file>", "write the result there; - is stdout").conflicts(["inPlace", "dryRun"]),
    )
    .addOption(new Option("--in-place", "replace the file, and keep a backup beside it").conflicts("dryRun"))
    .option("--dry-run", "only report")
    .addOption(formatOption())
    .addOption(targetOption())
    .option("--mend <rule>", "also mend what this rule only warns of; may be repeated", repeated)
    .option("--json", "report as one JSON line")
    .addOption(pluginOption())
    .addHelpText("after", "\nExample:\n  toolpact repair examples/parallel.transcript.jsonl --dry-run")
    .action(async (file: string, flags: Flags) => {
      if (flags.output === undefined && !flags.inPlace && !flags.dryRun)
        throw new InputError("repair", "give -o OUT, --in-place or --dry-run");
      if (flags.inPlace && isPipe(file)) throw new InputError("--in-place", "needs a file, not a pipe");
      await withRereadable(file, (path, name) => repair(path, name, flags));
    });
}

async function repair(path: string, name: string, flags: Flags): Promise<void> {
  const { output, inPlace, format, target, mend, json } = flags;
  const toolpact = await toolpactWith(flags.plugin);
  const progress = new Progress(1);
  const stamp = stampOf(path);
  const isReportOnStderr = output !== undefined && isStdout(output);
  const requireUnchanged = () => {
    if (stampOf(path) !== stamp)
      throw new InputError(
        name,
        "the file changed while it was being repaired, so nothing was replaced. Close its session first.",
      );
  };
  let result: FileRepair;
  let leftOutFile: string | undefined;
  let backup: string | undefined;
  let written = "nothing was written";
  try {
    result = repairFile(openInput(path, progress.reading(name, 0), name), toolpact, { format, target, mend });
    const destination = inPlace && result.changes.length > 0 ? path : output;
    if (destination !== undefined) {
      ({ backup } = await writeOutput(destination, result.bytes, {
        inputs: inPlace ? [] : [path],
        // Nothing tells an earlier repair from a session, so both are kept.
        otherContent: "back up",
        async verify() {
          // It is saved first, so that no kill can come between losing it and saving it.
          if (result.leftOut.length > 0) leftOutFile = await saveLeftOut(result.leftOut, destination);
          requireUnchanged();
        },
      }));
      written = `wrote ${output === "-" ? "it to stdout" : destination}`;
      if (backup !== undefined)
        written = inPlace ? `the original is kept as ${backup}` : `${written}; what it held is kept as ${backup}`;
    }
  } catch (error) {
    if (leftOutFile !== undefined) rmSync(leftOutFile, { force: true });
    throw error;
  } finally {
    clearProgress();
  }
  if (leftOutFile !== undefined) written += `; what was left out is saved in ${leftOutFile}`;
  const { bytes, leftOut, ...report } = result;
  const lines = json
    ? [jsonLine({ file: name, ...report, leftOutFile, backup })]
    : reportLines(name, result, written, wantsColour(isReportOnStderr ? process.stderr : process.stdout));
  process.exitCode = result.remaining.some(({ severity }) => severity === "error") ? 1 : 0;
  if (isReportOnStderr) process.stderr.write(lines.join(""));
  else await print(lines);
}

function reportLines(
  name: string,
  { changes, remaining, deferred }: FileRepair,
  written: string,
  colour: boolean,
): string[] {
  const beforeThinking = changes.filter(({ warning }) => warning);
  const lines = (...texts: string[]) => texts.map((text) => printable(text) + "\n");
  return [
    ...changes.flatMap(({ location, message, rule }) =>
      lines(`${name}: ${location}: ${shorten(message, LONGEST_MESSAGE)} [${rule}]`),
    ),
    ...remaining.map((finding) =>
      findingLine(name, { ...finding, message: `${finding.message} (left as it is)` }, colour),
    ),
    ...beforeThinking
      .slice(0, 1)
      .flatMap(({ location, warning }) => lines(`${name}: ${location}: warning: ${warning}`)),
    ...deferred.map((message) => `Send this after the next answer: ${jsonLine(message)}`),
    ...lines(`${counted(changes.length, "change")}, ${counted(remaining.length, "finding")} left; ${written}`),
  ];
}
