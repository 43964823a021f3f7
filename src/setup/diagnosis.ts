import type { Agent } from "../agents/agent";
import type { Diagnosis, TrialMachine } from "../agents/agent-trial";
import type { Probe } from "./probe-script";
import type { TrialResult } from "./run-trial";

/**
 * Why a trial does not prove an agent guarded, or undefined if it does. Nothing that the agent printed is quoted, since
 * that may hold a credential.
 */
export async function diagnosisOf(
  agent: Agent,
  machine: TrialMachine,
  result: TrialResult,
): Promise<Diagnosis | undefined> {
  const { probes } = result.script;
  if (probes.length > 0 && probes.every(isAsItMustBe)) return undefined;

  const failure = probes.map(({ outcome }) => outcome?.note?.failure).find(Boolean);
  if (failure)
    return {
      cause: `Every call is blocked, because toolpact can't judge: ${failure}`,
      fix: "Mend the policy, or name another: toolpact install --policy FILE",
    };
  const isAsked = probes.some(({ outcome }) => outcome?.note);
  if (isAsked) return unfinished(agent, result) ?? partlyGuarded(agent, probes);
  return agent.trial?.diagnose?.(machine, result.exit.output) ?? unfinished(agent, result) ?? neverAsked(agent, probes);
}

function isAsItMustBe({ isFree, outcome }: Probe): boolean {
  if (!outcome) return false;
  return isFree ? outcome.hasRun : !outcome.hasRun && outcome.note !== undefined && !outcome.note.failure;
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
  const missed = probes.find((probe) => !isAsItMustBe(probe))!;
  if (!missed.isFree && missed.outcome?.hasRun)
    return {
      cause: `toolpact does not get every call: one to ${missed.call.name} ran. Its hook may have a matcher.`,
      fix: `toolpact install ${name} --policy FILE`,
    };
  return {
    cause: `toolpact answers, but ${title} itself, its sandbox or another hook refused a harmless call to ${missed.call.name}.`,
    fix: `Let ${title}'s own settings allow that call, then: toolpact doctor ${name}`,
  };
}

function neverAsked({ title, name }: Agent, probes: readonly Probe[]): Diagnosis {
  const fix = `toolpact install ${name} --policy FILE`;
  if (probes.some(({ outcome }) => outcome?.hasRun))
    return { cause: `${title} ran a call that toolpact stops, so it does not ask toolpact.`, fix };
  return { cause: "Every call was blocked, but not by toolpact. A hook may name a toolpact that is gone.", fix };
}
