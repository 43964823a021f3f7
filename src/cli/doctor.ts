import type { Command } from "commander";
import type { Agent } from "../agents/agent";
import type { Toolpact } from "../container/create-toolpact";
import { jsonLine } from "../json/json-line";
import { examine, type Checkup } from "../setup/doctor";
import { chosenAgents } from "../setup/find-agent";
import { projectsAround, readList } from "../setup/guarded-projects";
import { causeOf } from "../text/cause";
import { printable } from "../text/printable";
import { withAgentsOf } from "./installed-agents";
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
      const toolpact = await toolpactHere(names, flags.plugin);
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

/** An instance that knows each agent which `install` has guarded in this folder, so that none is passed over. */
async function toolpactHere(names: readonly string[], plugins?: readonly string[]): Promise<Toolpact> {
  const known = await toolpactWith(plugins);
  try {
    const projects = projectsAround(readList(), process.cwd());
    const wanted = projects.filter(({ agent }) => names.length === 0 || names.includes(agent));
    return await withAgentsOf(wanted, known, plugins);
  } catch (error) {
    // The other agents can still be tried, but the folder as a whole is not proved guarded.
    warn(`can't load what install set up here: ${causeOf(error)}`);
    process.exitCode = 1;
    return known;
  }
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
