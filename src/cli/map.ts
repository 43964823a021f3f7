import type { Command } from "commander";
import { hostToHost } from "../mapping/host-to-host";
import type { MappingContext, ToolCall, Translation } from "../mapping/tool-mapping";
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
    .option("--to <host>", "translate calls for this host; the default is Claude")
    .option("--from <host>", "translate this host's calls; the default is Claude's")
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
      if (to === undefined && from === undefined) throw new InputError("map", "give --to HOST, --from HOST or both");
      const { mapping } = await toolpactWith(plugin);
      const [source, target] = [from, to].map((host) => (host === undefined ? undefined : mapping(host)));
      function translate(call: ToolCall, context: MappingContext): Translation {
        if (!source) return target!.toHost(call, context);
        if (!target) return source.toClaude(call, context);
        // `hostTools` are the target's.
        const toClaude = (one: ToolCall) => source.toClaude(one, { ...context, hostTools: undefined });
        return hostToHost(call, toClaude, (one) => target.toHost(one, context));
      }
      await answerLines(
        "name",
        ({ name, input }) => translate({ name, input } as ToolCall, { cwd, hostTools, mcpServers }),
        (problem) => unsupported([problem]),
      );
    });
}
