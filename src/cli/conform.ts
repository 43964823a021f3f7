import type { Command } from "commander";
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { readBaseline, updateBaseline } from "../conformance/baseline";
import { targetOf } from "../conformance/harness/open-harness";
import { DEFAULT_SEED, type ConformanceOptions } from "../conformance/options";
import { plan } from "../conformance/plan";
import type { CaseResult, ConformanceReport } from "../conformance/report";
import { runWithDeclaration } from "../conformance/run-conformance";
import { failureFixtures } from "../conformance/save-failures";
import { writeOutput } from "../io/write-output";
import { attributed, InputError } from "../text/input-error";
import { jsonLine } from "../json/json-line";
import { counted, printable } from "../text/printable";
import { shellQuote } from "../text/shell-quote";
import { table } from "../text/table";
import { CONFIG_FILE, withConfig } from "./conform-config";
import { printedFormat, reporterOption, writeReports, type Reporter } from "./conform-reporters";
import { commaList, integer, pluginOption, repeated } from "./options";
import { print, warn } from "./output";

interface Flags extends ConformanceOptions {
  plugins: string[];
  exec?: string[];
  config?: string | false;
  reporter?: Reporter[];
  list?: boolean;
  updateBaseline?: boolean;
  saveFailures?: string;
}

/** `toolpact conform` */
export function define(command: Command): void {
  command
    .description("check a plugin set against the spec; with none and no config, the built-ins")
    .argument("[plugin...]", "a built-in pack, a path or a package; it runs with your rights")
    .addOption(pluginOption())
    .option("--config <file>", `the plugins and options to use; flags win (default: ${CONFIG_FILE})`)
    .option("--no-config", `do not read ${CONFIG_FILE}`)
    .option("--setup <module>", "a module that registers what the plugins inject")
    .option("--exec <command>", "check a program in any language, over JSON lines (repeatable)", repeated)
    .option("--mcp <command>", "run the mapping's calls on this MCP server, started in a scratch folder")
    .option(
      "--host-timeout <ms>",
      "the time that the server may take to answer (default: 30000)",
      integer(1, 3_600_000),
    )
    .addOption(reporterOption())
    .option("--only <ids>", "run only these requirements or cases; * is any text (repeatable)", commaList)
    .option("--list", "list the cases, and run none")
    .option("--seed <number>", "the seed of the generated inputs", integer(-(2 ** 31), 2 ** 32), DEFAULT_SEED)
    .option("--fixtures <dir>", "add your own cases (repeatable)", repeated)
    .option(
      "--samples <path>",
      "healthy histories, which a repair with your format must not change (repeatable)",
      repeated,
    )
    .option("--save-failures <dir>", "save a generated input for each cause of failure as a fixture")
    .option("--baseline <file>", "known failures; one that now passes fails the run")
    .option("--update-baseline", "write this run's failures to the baseline")
    .option("--spec <version>", "run only the cases of that version of the spec")
    .option("--timeout <ms>", "the time that one call may take (default: 2000)", integer(1, 3_600_000))
    .addHelpText("after", "\nExample:\n  toolpact conform hook-events --only PAIR-3")
    .action((named: string[], { plugin = [], ...options }: Omit<Flags, "plugins"> & { plugin?: string[] }) => {
      // Exiting runs the handlers that end the plugins' process.
      for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(130));
      const typed = { ...options, plugins: [...named, ...plugin] };
      const flags = withConfig(typed, typed.config);
      return flags.list ? list(flags) : check(flags, (result) => rerunCommand(typed, result));
    });
}

async function list(flags: Flags): Promise<void> {
  const { plugins, reporter = [] } = flags;
  if (reporter.some(({ file }) => file !== undefined))
    throw new InputError("--list", "it makes no report, so --reporter can't name a file");
  const target = targetOf(plugins, flags);
  const harness = await target.open();
  harness.close();
  const cases = plan(harness, flags, target.isSet);
  if (printedFormat(reporter) === "json")
    return print(
      cases.map(({ id, requirements, provider, description }) => jsonLine({ id, requirements, provider, description })),
    );
  const rows = cases.map(({ provider, id, requirements, description }) =>
    [provider, id, `${requirements.join(" ")}  ${description}`].map(printable),
  );
  await print(table(rows).map((line) => line + "\n"));
}

async function check(flags: Flags, rerun: (result: CaseResult) => string): Promise<void> {
  const { plugins, baseline: file, reporter = [] } = flags;
  if (flags.updateBaseline && file === undefined)
    throw new InputError("--update-baseline", "name the file with --baseline");
  const old = flags.updateBaseline && readBaseline(existsSync(file!) ? file : undefined);
  const { report, declaration } = await runWithDeclaration(plugins, old ? { ...flags, baseline: undefined } : flags);
  process.exitCode = exitCodeOf(report);
  if (old) {
    const baseline = updateBaseline(old, report.results);
    // What the file holds was read as a baseline above.
    await writeOutput(file!, JSON.stringify(baseline, null, 2) + "\n", { isEarlierOutput: () => true });
    warn(`wrote ${counted(baseline.failures.length, "known failure")} to ${file}`);
    if (process.exitCode === 1 && !report.results.some(({ id }) => id === "set/checked")) process.exitCode = 0;
  }
  if (flags.saveFailures) await saveFixtures(failureFixtures(report.results, declaration), flags.saveFailures);
  await writeReports(reporter, report, rerun);
}

async function saveFixtures(files: Map<string, string>, folder: string): Promise<void> {
  for (const [name, text] of files) {
    attributed(folder, () => mkdirSync(folder, { recursive: true }));
    const file = join(folder, name);
    const { backup } = await writeOutput(file, text, { otherContent: "back up" });
    warn(backup === undefined ? `saved ${file}` : `saved ${file}; what it held is kept as ${backup}`);
  }
}

function exitCodeOf({ errors, ok }: ConformanceReport): number {
  if (errors > 0) return 2;
  return ok ? 0 : 1;
}

/** It is made from the flags as they were typed, since it will read the config again. */
function rerunCommand(
  { plugins, config, setup, exec = [], mcp, hostTimeout, fixtures = [], samples = [], timeout }: Flags,
  { id, seed }: CaseResult,
): string {
  const options = [
    ["--config", config || undefined],
    ["--setup", setup],
    ...exec.map((command) => ["--exec", command]),
    ["--mcp", mcp],
    ["--host-timeout", hostTimeout],
    ...fixtures.map((folder) => ["--fixtures", folder]),
    ...samples.map((path) => ["--samples", path]),
    ["--timeout", timeout],
    ["--only", id === "set/checked" ? undefined : id],
    ["--seed", seed],
  ];
  const given = options.filter(([, value]) => value !== undefined).flat();
  if (config === false) given.unshift("--no-config");
  return ["toolpact", "conform", ...plugins, ...given].map((word) => shellQuote(String(word))).join(" ");
}
