import { readdirSync } from "node:fs";
import type { Agent } from "../agents/agent";
import type { AgentTrial, TrialMachine } from "../agents/agent-trial";
import type { Toolpact } from "../container/create-toolpact";
import { unreadableTools } from "../guard/unreadable-tools";
import { InputError } from "../text/input-error";
import { diagnosisOf } from "./diagnosis";
import { findProgram } from "./find-agent";
import { runTrial } from "./run-trial";
import { MODEL_APIS } from "./scripted-apis";
import { setupMachine } from "./setup-machine";

/** What `doctor` found of one agent. */
export interface Checkup {
  agent: string;
  /** True only if toolpact stopped each call that it must stop, and the free one ran. */
  guarded: boolean;
  /** Why it is not guarded. */
  cause?: string;
  /** The command that mends that or, where there is none, what to do. */
  fix?: string;
  version?: string;
  /** The policies that the guard itself named. */
  policies: string[];
  /** What an ask does there. */
  ask?: string;
  /** The tools that the agent offered its model which toolpact can't read. */
  unreadableTools: string[];
  notes: readonly string[];
}

/** Runs an agent's real program in a folder, for at most `seconds`, and says whether toolpact guards it there. */
export async function examine(agent: Agent, toolpact: Toolpact, cwd: string, seconds: number): Promise<Checkup> {
  const { trial } = agent;
  const unproved = { agent: agent.name, guarded: false, policies: [], unreadableTools: [], notes: [] };
  const file = findProgram(agent.program);
  if (!file)
    return {
      ...unproved,
      cause: `"${agent.program}" is not on the PATH.`,
      fix: `Install ${agent.title}, or add its folder to PATH.`,
    };
  if (!trial) return { ...unproved, cause: "Its plugin does not say how to try it.", fix: 'Give the Agent a "trial".' };

  checkTrial(agent.name, trial);
  const machine: TrialMachine = { ...setupMachine(agent, cwd), list: namesIn };
  const result = await runTrial(file, trial, machine, seconds);
  const known = { ask: trial.ask, notes: trial.notes?.(machine) ?? [] };
  if ("cause" in result) return { ...unproved, ...result, ...known };

  const diagnosis = await diagnosisOf(agent, machine, result);
  const { probes, offered } = result.script;
  return {
    agent: agent.name,
    guarded: !diagnosis,
    ...diagnosis,
    version: result.version,
    ...known,
    policies: [...new Set(probes.flatMap(({ outcome }) => outcome?.note?.policies ?? []))],
    unreadableTools: unreadableTools(toolpact, agent.host, offered),
  };
}

function checkTrial(name: string, trial: AgentTrial): void {
  if (!Object.hasOwn(MODEL_APIS, trial.api))
    throw new InputError(name, `/trial/api: must be one of ${Object.keys(MODEL_APIS).join(", ")}`);
  for (const method of ["launch", "shellCall"] as const)
    if (typeof trial[method] !== "function") throw new InputError(name, `/trial/${method}: must be a function`);
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}
