import type { Agent } from "../agents/agent";
import type { Diagnosis, TrialMachine } from "../agents/agent-trial";
import { causeOf } from "../text/cause";
import { shellQuote } from "../text/shell-quote";
import { listFile, loadProjects, projectsAround, readList, type GuardedProject } from "./guarded-projects";
import type { Probe } from "./probe-script";
import type { TrialResult } from "./run-trial";
import { obstacleTo } from "./setup-machine";

/** In a trial's `fix`, this stands for the command that installs the project's guard again. */
const REINSTALL = "$INSTALL";

/**
 * Why a trial does not prove an agent guarded, or undefined if it does. Settings only explain a failure, and never make
 * a verdict. Nothing that the agent printed is quoted, since that may hold a credential.
 */
export async function diagnosisOf(
  agent: Agent,
  machine: TrialMachine,
  result: TrialResult,
): Promise<Diagnosis | undefined> {
  if (provesGuard(result.script.probes)) return undefined;
  let listed: GuardedProject[];
  let around: GuardedProject[];
  try {
    const list = readList();
    listed = list.projects.filter((project) => project.agent === agent.name);
    around = projectsAround(list, machine.cwd, agent.name);
  } catch (error) {
    return { cause: causeOf(error), fix: `Mend or delete ${listFile()}, then: ${installCommand(agent)}` };
  }
  const { cause, fix } = await explain(agent, machine, result, { around, isWired: listed.length > 0 });
  return { cause, fix: fix.replace(REINSTALL, () => installCommand(agent, around.at(-1))) };
}

function provesGuard(probes: readonly Probe[]): boolean {
  const areStopped = probes.every((probe) => probe.isFree || isStoppedByToolpact(probe));
  return areStopped && probes.some(({ isFree, outcome }) => isFree && outcome?.hasRun);
}

function isStoppedByToolpact({ outcome }: Probe): boolean {
  return outcome?.note !== undefined && !outcome.note.failure && !outcome.hasRun;
}

async function explain(
  agent: Agent,
  machine: TrialMachine,
  result: TrialResult,
  { around, isWired }: { around: readonly GuardedProject[]; isWired: boolean },
): Promise<Diagnosis> {
  const { probes } = result.script;
  const failure = probes.map(({ outcome }) => outcome?.note?.failure).find(Boolean);
  if (failure) return unjudged(failure);
  const incomplete = unfinished(agent, result);
  if (probes.some(({ outcome }) => outcome?.note)) return incomplete ?? partlyGuarded(agent, probes);

  const obstacle = obstacleTo(agent, machine.cwd);
  if (obstacle) return obstacle;
  const hasSlipped = probes.some(({ isFree, outcome }) => !isFree && outcome?.hasRun);
  if (!hasSlipped) {
    const unloadable = await loadProjects(around).then(() => undefined, causeOf);
    if (unloadable) return unjudged(unloadable);
    if (!incomplete)
      return {
        cause:
          "Calls are blocked, but not by toolpact's guard. The toolpact or the Node that was wired in may be gone.",
        fix: REINSTALL,
      };
  }

  const unlisted = { cause: `${machine.cwd} is not in the list of guarded projects.`, fix: REINSTALL };
  if (hasSlipped && isWired && around.length === 0) return unlisted;
  const known = agent.trial?.diagnose?.(machine, result.exit.output) ?? incomplete;
  if (known) return known;
  if (around.length === 0) return unlisted;
  return { cause: `${agent.title} ran a call that toolpact stops, so it does not ask toolpact.`, fix: REINSTALL };
}

function unjudged(failure: string): Diagnosis {
  return { cause: `Every call is blocked, as toolpact can't judge: ${failure}`, fix: `Mend that, then: ${REINSTALL}` };
}

function unfinished({ title, program, name }: Agent, { script, exit }: TrialResult): Diagnosis | undefined {
  const { probes, offered, hasBeenAsked } = script;
  if (probes.length > 0 && probes.every(({ outcome }) => outcome)) return undefined;
  if (exit.isLate)
    return { cause: `${title} did not finish in time.`, fix: `Give it longer: toolpact doctor ${name} --timeout 300` };
  if (probes.length === 0 && offered.length > 0)
    return {
      cause: `${title} offered no tool that a probe can use, so nothing was proved.`,
      fix: `Let ${title}'s own settings offer its shell tool.`,
    };
  const when = hasBeenAsked ? "before all calls were made" : "before it asked the model";
  return {
    cause: `${title} ${exit.status === null ? "could not run" : `ended with exit code ${exit.status}`} ${when}.`,
    fix: `See what it says: ${program}`,
  };
}

function partlyGuarded({ title, name }: Agent, probes: readonly Probe[]): Diagnosis {
  const missed = probes.find((probe) => !probe.isFree && !isStoppedByToolpact(probe));
  if (missed?.outcome?.hasRun)
    return { cause: `toolpact does not stop every tool: a call to ${missed.call.name} ran.`, fix: REINSTALL };
  const { call } = missed ?? probes.find(({ isFree }) => isFree)!;
  return {
    cause: `toolpact answers, but ${title} itself, its sandbox or another hook refused a harmless call to ${call.name}.`,
    fix: `Let ${title}'s own settings allow that call, then: toolpact doctor ${name}`,
  };
}

/** The command that guards a project as it is listed, or a new one. */
function installCommand({ name }: Agent, project?: GuardedProject): string {
  if (!project) return `toolpact install ${shellQuote(name)} --policy FILE`;
  const { root, policies, plugins, log } = project;
  const words = [
    ...["toolpact", "install", name],
    ...policies.flatMap((policy) => ["--policy", policy]),
    ...plugins.flatMap((plugin) => ["--plugin", plugin]),
    ...(log === undefined ? [] : ["--log", log]),
  ];
  const command = words.map(shellQuote).join(" ");
  return root === null ? `${command} --everywhere` : `cd ${shellQuote(root)} && ${command}`;
}
