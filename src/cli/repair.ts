import { Option, type Command } from "commander";
import { existsSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Format } from "../formats/history/format";
import { TextSource } from "../formats/text-source";
import { repairFile, type FileRepair } from "../repair/repair-file";
import { backUp, batched, replaceFile, stampOf } from "../system/replace-file";
import { attributed, InputError } from "../text/input-error";
import { wantsColour } from "../text/paint";
import { counted, jsonLine, printable } from "../text/printable";
import { findingLine, formatOption } from "./finding-text";
import { print, writeOut } from "./output";
import { keepHeapTight } from "./heap";
import { Progress } from "./progress";

interface Flags {
  output?: string;
  inPlace?: boolean;
  dryRun?: boolean;
  format?: Format;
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
    .option("--json", "report as one JSON line")
    .addHelpText("after", "\nExample:\n  toolpact repair examples/parallel.transcript.jsonl --dry-run")
    .action(async (file: string, flags: Flags) => {
      if (flags.output === undefined && !flags.inPlace && !flags.dryRun)
        throw new InputError("repair", "give -o OUT, --in-place or --dry-run");
      if (file !== "-" && attributed(file, () => isRereadable(file))) return repair(file, file, flags);
      if (flags.inPlace) throw new InputError("--in-place", "needs a file, not a pipe");
      // The input is read more than once.
      const folder = mkdtempSync(join(tmpdir(), "toolpact-"));
      try {
        const copy = join(folder, "input");
        writeFileSync(copy, "", { mode: 0o600 });
        for (const chunk of new TextSource(file).rawChunks())
          attributed(copy, () => writeFileSync(copy, chunk, { flag: "a" }));
        await repair(copy, file === "-" ? "stdin" : file, flags);
      } finally {
        rmSync(folder, { recursive: true, force: true });
      }
    });
}

function isRereadable(file: string): boolean {
  return statSync(file).isFile() || statSync(file).isDirectory();
}

async function repair(path: string, name: string, flags: Flags): Promise<void> {
  const { output, inPlace, format, json } = flags;
  keepHeapTight();
  const progress = new Progress();
  const [stats, stamp] = [statSync(path), stampOf(path)];
  const requireUnchanged = () => {
    if (stampOf(path) !== stamp)
      throw new InputError(
        name,
        "the file changed while it was being repaired, so nothing was replaced. Close its session first.",
      );
  };
  let result: FileRepair;
  let written = "nothing was written";
  try {
    result = repairFile(new TextSource(path, progress.reading(name), name), format);
    if (inPlace && result.changes.length > 0) {
      attributed(name, () =>
        replaceFile(path, result.bytes, stats, (target) => {
          requireUnchanged();
          written = `the original is kept as ${backUp(target)}`;
        }),
      );
    } else if (output !== undefined) {
      await writeOutput(output, result.bytes, path, requireUnchanged);
      written = `wrote ${output === "-" ? "it to stdout" : output}`;
    }
  } finally {
    progress.clear();
  }
  const { bytes, ...report } = result;
  const isReportOnStderr = output === "-";
  const lines = json
    ? [jsonLine({ file: name, ...report })]
    : reportLines(name, result, written, wantsColour(isReportOnStderr ? process.stderr : process.stdout));
  process.exitCode = result.remaining.some(({ severity }) => severity === "error") ? 1 : 0;
  if (isReportOnStderr) process.stderr.write(lines.join(""));
  else await print(lines);
}

async function writeOutput(
  output: string,
  bytes: Iterable<Buffer>,
  input: string,
  requireUnchanged: () => void,
): Promise<void> {
  if (output === "-") {
    for (const chunk of batched(bytes)) await writeOut(chunk);
    return requireUnchanged();
  }
  const [source, target] = [statSync(input), existsSync(output) ? statSync(output) : undefined];
  if (target?.ino === source.ino && target.dev === source.dev)
    throw new InputError(output, "this is the input. Use --in-place, which keeps a backup.");
  attributed(output, () => {
    // A device or a pipe can't be replaced by a rename. A new file is no more readable than its source.
    if (target && !target.isFile()) for (const chunk of batched(bytes)) writeFileSync(output, chunk, { flag: "a" });
    else replaceFile(output, bytes, target ?? { mode: source.mode | 0o200 }, requireUnchanged);
  });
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
    ...changes.flatMap(({ location, message, rule }) => lines(`${name}: ${location}: ${message} [${rule}]`)),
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
