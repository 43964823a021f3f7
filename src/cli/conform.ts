import { Option, type Command } from "commander";
import { textReport } from "../conformance/reporters/text";
import { runConformance } from "../conformance/run-conformance";
import { wantsColour } from "../text/paint";
import { jsonLine } from "../text/printable";
import { print } from "./output";

/** `toolpact conform` */
export function define(command: Command): void {
  command
    .description("check a plugin set against the spec; with none, the built-ins")
    .argument("[plugin...]", "a built-in pack, a path or a package")
    .addOption(new Option("--reporter <name>", "the report's format").choices(["text", "json"]).default("text"))
    .addHelpText("after", "\nExample:\n  toolpact conform pi lossless")
    .action(async (plugins: string[], { reporter }: { reporter: string }) => {
      const report = await runConformance(plugins);
      process.exitCode = report.ok ? 0 : 1;
      await print([
        reporter === "json" ? jsonLine(report) : textReport(report, { colour: wantsColour(process.stdout) }),
      ]);
    });
}
