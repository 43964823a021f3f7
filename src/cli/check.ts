import type { Command } from "commander";
import { formatNamed } from "../history/detect-format";
import { readHistory } from "../history/read-history";
import type { TextSource } from "../io/text-source";
import { findFaults, type Finding } from "../repair/run-rules";
import { encodingFindings } from "../sources/encoding-findings";
import { openHistories } from "../sources/open-histories";
import { wantsColour } from "../text/paint";
import { jsonLine } from "../json/json-line";
import { counted } from "../text/printable";
import { findingLine, formatOption, targetOption } from "./finding-text";
import { InputFiles } from "./input-files";
import { pluginOption, toolpactWith } from "./options";
import { print } from "./output";
import { repairCommand } from "./repair-command";

const MOST_COMMANDS = 10;

interface Flags {
  format?: string;
  target?: string;
  json?: boolean;
  plugin?: string[];
}

/** `toolpact check` */
export function define(command: Command): void {
  command
    .description("find what would get a history rejected, or lose a part of it")
    .argument("<path...>", "files, or folders to search for .json and .jsonl files; - is stdin")
    .addOption(formatOption())
    .addOption(targetOption())
    .option("--json", "print one JSON line a file")
    .addOption(pluginOption())
    .addHelpText("after", "\nExample:\n  toolpact check examples/parallel.transcript.jsonl")
    .action(check);
}

async function check(paths: string[], { format, target, json, plugin }: Flags): Promise<void> {
  const toolpact = await toolpactWith(plugin);
  // An unknown format is refused once, and not for each file.
  if (format !== undefined) formatNamed(toolpact.formats, format);
  const inputs = new InputFiles(paths);
  const totals = { file: 0, error: 0, warning: 0 };
  const broken: string[] = [];

  async function checkFile(source: TextSource): Promise<void> {
    const file = source.path;
    let formatName: string | undefined;
    let findings: Finding[] = [];
    for (const stored of openHistories(source, toolpact, { format, target })) {
      formatName ??= stored.format.name;
      findings = findings.concat(findFaults(readHistory(stored), stored));
    }
    findings = findings.concat(encodingFindings(source));
    totals.file++;
    for (const { severity } of findings) totals[severity]++;
    if (findings.some(({ severity }) => severity === "error")) broken.push(file);
    const colour = wantsColour(process.stdout);
    await print(
      json
        ? [jsonLine({ file, format: formatName, findings })]
        : findings.map((finding) => findingLine(source.name, finding, colour)),
    );
  }

  for (const source of inputs.open()) await inputs.attempt(source, () => checkFile(source));
  inputs.finish();
  if (broken.length > 0) process.exitCode ||= 1;
  if (totals.file === 0) return;

  const flags = [
    ...(format ? ["--format", format] : []),
    ...(target ? ["--target", target] : []),
    ...(plugin ?? []).flatMap((one) => ["--plugin", one]),
  ];
  const mend = (file: string) => `  ${repairCommand(file, flags)}`;
  const summary = [
    `${counted(totals.file, "file")} checked: ${counted(totals.error, "error")}, ${counted(totals.warning, "warning")}` +
      (inputs.passedOver.length > 0 ? `; ${inputs.passedOver.length} more held no history` : ""),
    ...(broken.length > 0 ? ["To mend, with the session closed:", ...broken.slice(0, MOST_COMMANDS).map(mend)] : []),
    ...(broken.length > MOST_COMMANDS ? [`  and likewise for ${broken.length - MOST_COMMANDS} more`] : []),
  ];
  (json ? process.stderr : process.stdout).write(summary.join("\n") + "\n");
}
