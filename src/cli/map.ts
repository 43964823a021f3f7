import { Option, type Command } from "commander";
import type { ToolCall } from "../mapping/tool-mapping";
import { unsupported } from "../mapping/translation";
import { InputError } from "../text/input-error";
import { commaList, cwdOption, mcpServersOption, pluginOption, toolpactWith } from "./options";
import { answerLines } from "./stdin-lines";

interface Flags {
  to?: string;
  from?: string;
  cwd?: string;
  hostTools?: string[];
  mcpServers?: string[];
  plugin?: string[];
}

/** `toolpact map` */
export function define(command: Command): void {
  command
    .description("translate tool calls, one JSON line each, from stdin")
    .addOption(new Option("--to <host>", "translate Claude's calls for this host").conflicts("from"))
    .option("--from <host>", "translate this host's calls for Claude")
    .addOption(cwdOption())
    .option(
      "--host-tools <names>",
      "what the host has switched on, with commas; its shell allows a fallback",
      commaList,
    )
    .addOption(mcpServersOption())
    .option("--json", "the default: the output is always JSON lines")
    .addOption(pluginOption())
    .addHelpText(
      "after",
      `\nExample:\n  echo '{"name":"Bash","input":{"command":"ls","timeout":500}}' | toolpact map --to pi`,
    )
    .action(async ({ to, from, cwd, hostTools, mcpServers, plugin }: Flags) => {
      const host = to ?? from;
      if (host === undefined) throw new InputError("map", "give --to HOST or --from HOST");
      const translate = (await toolpactWith(plugin)).mapping(host)[to === undefined ? "toClaude" : "toHost"];
      await answerLines(
        "name",
        ({ name, input }) => translate({ name, input } as ToolCall, { cwd, hostTools, mcpServers }),
        (problem) => unsupported([problem]),
      );
    });
}
