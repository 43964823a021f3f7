import type { Command } from "commander";
import type { Toolpact } from "../container/create-toolpact";
import { explainCall, judgeCall } from "../container/judge-call";
import { policyWarnings } from "../container/policy-warnings";
import { nonEmpty, type JsonObject } from "../json/record";
import type { Decision } from "../policy/control-policy";
import { formatOption } from "./finding-text";
import { absoluteFolder, cwdOption, loadPlugins, mcpServersOption, pluginOption } from "./options";
import { warn } from "./output";
import { policyOption, withPolicies } from "./policy-option";
import { replay, type ReplayFlags } from "./replay";
import { answerLines } from "./stdin-lines";

interface Flags extends ReplayFlags {
  policy?: string[];
  plugin?: string[];
}

/** `toolpact decide` */
export function define(command: Command): void {
  command
    .description("replay a policy on past sessions, or judge tool requests, one JSON line each, from stdin")
    .argument("[session...]", "histories or hook logs, told apart by content; - is stdin")
    .addOption(policyOption())
    .option("--explain", "say which part of a call had no rule, or why an allow was held back")
    .addOption(cwdOption())
    .option("--project <dir>", "the project's root, which a rule's paths start from", absoluteFolder)
    .option("--from <host>", "the calls are in this host's names")
    .addOption(formatOption())
    .addOption(mcpServersOption())
    .option("--json", "print one JSON line a call; without a session, the output always is")
    .addOption(pluginOption())
    .addHelpText(
      "after",
      `\nExample:\n  echo '{"tool_name":"Bash","input":{"command":"git push"}}' | toolpact decide --policy examples/policy.json`,
    )
    .action(async (sessions: string[], flags: Flags) => {
      const toolpact = await withPolicies(await loadPlugins(flags.plugin), flags.policy);
      // An unknown host is refused before any input is read.
      if (flags.from !== undefined) toolpact.mapping(flags.from);
      for (const warning of policyWarnings(toolpact)) warn(`warning: ${warning}`);
      await (sessions.length > 0 ? replay(sessions, toolpact, flags) : answerRequests(toolpact, flags));
    });
}

function answerRequests(toolpact: Toolpact, flags: Flags): Promise<void> {
  function answer(request: JsonObject): unknown {
    const call = { name: request.tool_name as string, input: request.input as JsonObject };
    const setting = {
      host: flags.from,
      cwd: nonEmpty(request.cwd) ?? flags.cwd ?? process.cwd(),
      project: nonEmpty(request.project) ?? flags.project,
      mcpServers: flags.mcpServers,
    };
    const decision = judgeCall(toolpact, call, setting) ?? null;
    return flags.explain ? { decision, explanation: explainCall(toolpact, call, setting) } : decision;
  }

  function refuse(message: string): unknown {
    const decision: Decision = { behavior: "deny", message, rule: "unreadable" };
    return flags.explain ? { decision, explanation: [] } : decision;
  }

  return answerLines("tool_name", answer, refuse);
}
