import type { Command } from "commander";
import { decideForHost } from "../container/decide-for-host";
import { CONTROL_POLICY } from "../container/tokens";
import { nonEmpty, type JsonObject } from "../json/record";
import type { ControlPolicy } from "../policy/control-policy";
import { cwdOption, loadPlugins, mcpServersOption, pluginOption } from "./options";
import { warn } from "./output";
import { policyOption, withPolicies } from "./policy-option";
import { answerLines } from "./stdin-lines";

interface Flags {
  policy?: string[];
  plugin?: string[];
  cwd?: string;
  from?: string;
  mcpServers?: string[];
}

/** `toolpact decide` */
export function define(command: Command): void {
  command
    .description("judge tool requests, one JSON line each, from stdin")
    .addOption(policyOption())
    .addOption(cwdOption())
    .option("--from <host>", "the requests are in this host's names")
    .addOption(mcpServersOption())
    .option("--json", "the default: the output is always JSON lines")
    .addOption(pluginOption())
    .addHelpText(
      "after",
      `\nExample:\n  echo '{"tool_name":"Bash","input":{"command":"git push"}}' | toolpact decide --policy examples/policy.json`,
    )
    .action(async (flags: Flags) => {
      const { policy, mapping, container } = await withPolicies(await loadPlugins(flags.plugin), flags.policy);
      const host = flags.from === undefined ? undefined : mapping(flags.from);
      for (const { warnings = [] } of container.resolveAll<ControlPolicy>(CONTROL_POLICY))
        for (const warning of warnings) warn(`warning: ${warning}`);

      function decide(request: JsonObject) {
        const [name, input] = [request.tool_name as string, request.input as JsonObject];
        const cwd = nonEmpty(request.cwd) ?? flags.cwd ?? process.cwd();
        if (!host) return policy.decide({ tool_name: name, input, cwd }) ?? null;
        return decideForHost(policy, host, { name, input }, { cwd, mcpServers: flags.mcpServers }) ?? null;
      }

      await answerLines("tool_name", decide, (message) => ({ behavior: "deny", message, rule: "unreadable" }));
    });
}
