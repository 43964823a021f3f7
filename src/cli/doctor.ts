import type { Command } from "commander";
import type { Agent } from "../agents/agent";
import { jsonLine } from "../json/json-line";
import { examine, type Checkup } from "../setup/doctor";
import { chosenAgents } from "../setup/find-agent";
import { printable } from "../text/printable";
import { integer, pluginOption, toolpactWith } from "./options";
import { print, warn } from "./output";

interface Flags {
  json?: boolean;
  plugin?: string[];
  timeout: number;
}

/** `toolpact doctor` */
export function define(command: Command): void {
  command
    .description("prove on each real agent, with a scripted model and no tokens, that this folder is guarded")
    .argument("[agent...]", "the agents to try (default: each on the PATH)")
    .option("--timeout <seconds>", "the time limit for each agent", integer(1, 3600), 60)
    .option("--json", "print one JSON line an agent")
    .addOption(pluginOption())
    .addHelpText("after", "\nExample:\n  toolpact doctor")
    .action(async (names: string[], flags: Flags) => {
      const toolpact = await toolpactWith(flags.plugin);
      const agents = chosenAgents(toolpact.agents, names);
      if (agents.length === 0) {
        warn(
          `no agent is on the PATH. These were looked for: ${toolpact.agents.map(({ program }) => program).join(", ")}`,
        );
        process.exitCode = 1;
      }
      for (const agent of agents) {
        warn(`trying ${agent.title}, for at most ${flags.timeout} s`);
        const checkup = await examine(agent, toolpact, process.cwd(), flags.timeout);
        if (!checkup.guarded) process.exitCode = 1;
        await print([flags.json ? jsonLine(checkup) : reportOf(agent, checkup)]);
      }
    });
}

function reportOf({ title }: Agent, checkup: Checkup): string {
  const { guarded, version, cause, fix, policies, ask, unreadableTools, notes } = checkup;
  const details = [
    ["cause", cause],
    ["fix", fix],
    ["policies", policies.join(", ")],
    ["on an ask", ask],
    ["can't read", unreadableTools.join(", ")],
    ...notes.map((note) => ["note", note]),
  ];
  const lines = details.flatMap(([label, text]) => (text ? `  ${label!.padEnd(12)}${text}` : []));
  const heading = `${title}${version ? ` ${version}` : ""}: ${guarded ? "guarded" : "NOT GUARDED"}`;
  return [heading, ...lines].map((line) => `${printable(line)}\n`).join("");
}
