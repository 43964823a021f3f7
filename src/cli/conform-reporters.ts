import { InvalidArgumentError, Option } from "commander";
import { mkdirSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { ConformanceReport } from "../conformance/report";
import type { ReportContext } from "../conformance/reporters/failure-lines";
import { junitReport } from "../conformance/reporters/junit";
import { markdownReport } from "../conformance/reporters/markdown";
import { textReport } from "../conformance/reporters/text";
import { writeOutput } from "../io/write-output";
import { attributed } from "../text/input-error";
import { wantsColour } from "../text/paint";
import { jsonLine } from "../json/json-line";
import { print } from "./output";

const REPORTERS: Record<string, (report: ConformanceReport, context: ReportContext) => string> = {
  text: textReport,
  json: jsonLine,
  junit: junitReport,
  markdown: markdownReport,
};

/** How a report starts, in each format. */
const REPORT_STARTS = [
  /^(?:(?:FAIL|WARN|HARNESS ERROR) {2}.* {2}\[.*\]\n|(?:ok|FAIL) {2,}\S.* {2}\d+ passed\b)/,
  /^On the host: \d+ right\b/,
  /^\{"ok":(?:true|false),"spec":"[^"]*","seed":/,
  /^<\?xml [^>]*>\n<testsuites name="toolpact conformance" /,
  /^# toolpact conformance: (?:pass|fail)\n/,
];

const NAMES = Object.keys(REPORTERS);

/** One `--reporter`. Without a file, it is for stdout. */
export interface Reporter {
  name: string;
  file?: string;
}

/** `--reporter NAME` or `--reporter NAME=FILE`. */
export function reporterOption(): Option {
  const description = `the report's format: ${NAMES.join(", ")}; NAME=FILE writes it to a file (repeatable)`;
  return new Option("--reporter <name>", description).argParser(addReporter);
}

function addReporter(value: string, earlier: Reporter[] = []): Reporter[] {
  const [name = "", ...rest] = value.split("=");
  if (!NAMES.includes(name)) throw new InvalidArgumentError(`Allowed choices are ${NAMES.join(", ")}.`);
  if (rest.length === 0) return [...earlier, { name }];
  const file = rest.join("=");
  if (file === "") throw new InvalidArgumentError("Name a file after the =.");
  if (earlier.some((other) => other.file !== undefined && resolve(other.file) === resolve(file)))
    throw new InvalidArgumentError("Another reporter writes to that file.");
  return [...earlier, { name, file }];
}

/** The format of stdout: the last that was given with no file. */
export function printedFormat(reporters: readonly Reporter[]): string {
  return reporters.findLast(({ file }) => file === undefined)?.name ?? "text";
}

/** Prints the report first, so that a file which can't be written does not cost the run's result. */
export async function writeReports(
  reporters: readonly Reporter[],
  report: ConformanceReport,
  rerun: ReportContext["rerun"],
): Promise<void> {
  await print([REPORTERS[printedFormat(reporters)]!(report, { colour: wantsColour(process.stdout), rerun })]);
  for (const { name, file } of reporters) {
    if (file === undefined) continue;
    attributed(file, () => mkdirSync(dirname(file), { recursive: true }));
    await writeOutput(file, REPORTERS[name]!(report, { colour: false, rerun }), {
      isEarlierOutput: (start) => REPORT_STARTS.some((pattern) => pattern.test(start)),
    });
  }
}
