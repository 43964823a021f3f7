import type { Command } from "commander";
import type { Toolpact } from "../container/create-toolpact";
import { absoluteFolder } from "../io/absolute-folder";
import { nonEmpty, type JsonObject } from "../json/record";
import { sourceOf } from "../policy/call-source";
import type { Decision } from "../policy/control-policy";
import { InputError } from "../text/input-error";
import { formatOption } from "./finding-text";
import { cwdOption, loadPlugins, mcpServersOption, pluginOption } from "./options";
import { warn } from "./output";
import { policyOption, withPolicies } from "./policy-option";
import { guardsOf, replay, type ReplayFlags } from "./replay";
import { withoutInlining } from "./without-inlining";
import { answerLines } from "./stdin-lines";

interface Flags extends ReplayFlags {
  policy?: string[];
  plugin?: string[];
}

/** `toolpact decide` */
export function define(command: Command): void {
  command
    .description("replay a policy on past sessions, or judge tool requests, one JSON line each, from stdin")
    .argument("[session...]", "histories, hook logs, or folders of them; - is stdin")
    .addOption(policyOption())
    .option("--explain", "say which part of a call had no rule, or why an allow was held back")
    .option("--summary", "print only the totals and the suggested rules; with --json, as one object")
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
      if (flags.summary && sessions.length === 0) throw new InputError("--summary", "give a session or a folder");
      const toolpact = await withPolicies(await loadPlugins(flags.plugin), flags.policy);
      // An unknown host is refused before any input is read.
      if (flags.from !== undefined) toolpact.mapping(flags.from);
      for (const warning of toolpact.policy.warnings ?? []) warn(`warning: ${warning}`);
      if (sessions.length === 0) await answerRequests(toolpact, flags);
      else await withoutInlining(() => replay(sessions, toolpact, flags));
    });
}

function answerRequests(toolpact: Toolpact, flags: Flags): Promise<void> {
  const guardAt = guardsOf(toolpact, flags);

  function answer(request: JsonObject): unknown {
    const call = { name: request.tool_name as string, input: request.input as JsonObject, ...sourceOf(request) };
    const guard = guardAt({ cwd: nonEmpty(request.cwd), project: nonEmpty(request.project) });
    const decision = guard.decide(call) ?? null;
    return flags.explain ? { decision, explanation: guard.explain(call) } : decision;
  }

  function refuse(message: string): unknown {
    const decision: Decision = { behavior: "deny", message, rule: "unreadable" };
    return flags.explain ? { decision, explanation: [] } : decision;
  }

  return answerLines("tool_name", answer, refuse);
}
