import { own } from "../json/record";
import { CaseFailed, CaseSkipped, isClaimed, type Ask, type Case } from "./case";
import type { Declared } from "./harness/protocol";
import { isIn, REQUIREMENTS } from "./spec";

/** The profile of a pairer that is fit for a live feed. */
export const LIVE_HOOKS = "live-hooks";

const HELD = "PAIR-17";

/** The events that show that no result will come. */
export const CLOSERS = ["PostToolBatch", "Interrupt", "Stop", "SubagentStop", "SessionEnd"];

/** The case that holds a pairer with no tracker to the profile. It is skipped if the pairer closes no call. */
export const CLOSING_CASE = "pairer/closes-calls";

/** The provider as if it claimed one more profile. */
export function claiming(provider: Declared, profile: string): Declared {
  return { ...provider, profiles: [...(provider.profiles ?? []), profile] };
}

/** A provider's cases. A pairer that tracks or closes calls gets those of `live-hooks`, whether it claims them or not. */
export function withLiveCases(provider: Declared, version: string, casesOf: (provider: Declared) => Case[]): Case[] {
  const { since } = REQUIREMENTS.get(HELD)!;
  if (provider.kind !== "pairer" || provider.profiles?.includes(LIVE_HOOKS) || !isIn(since, version))
    return casesOf(provider);
  const all = casesOf(claiming(provider, LIVE_HOOKS));
  if (provider.track)
    return all.map((one) => (isClaimed(one, provider) ? one : { ...one, requirements: [...one.requirements, HELD] }));
  const live = all.filter((one) => !isClaimed(one, provider) && !one.skip);
  const closing: Case = {
    id: CLOSING_CASE,
    description: `if it closes calls, it keeps all of ${LIVE_HOOKS}`,
    requirements: [HELD],
    since,
    async run(ask, seed) {
      if (!(await closesCalls(ask))) throw new CaseSkipped(`it neither tracks nor closes calls`);
      for (const one of live) await runAsPart(one, ask, seed);
    },
  };
  return [...casesOf(provider), closing];
}

async function closesCalls(ask: Ask): Promise<boolean> {
  const pres = [undefined, "sub"].map((agent_id, index) => ({
    hook_event_name: "PreToolUse",
    tool_use_id: `t${index}`,
    tool_name: "Read",
    agent_id,
  }));
  const closers = CLOSERS.map((hook_event_name) => ({
    hook_event_name,
    agent_id: hook_event_name === "SubagentStop" ? "sub" : undefined,
    tool_calls: [{ tool_use_id: "t0" }],
  }));
  const pairs = await ask("pair", { events: [...pres, ...closers] });
  return Array.isArray(pairs) && pairs.some((pair) => own(pair, "closed_by"));
}

async function runAsPart(one: Case, ask: Ask, seed: number): Promise<void> {
  try {
    await one.run(ask, seed);
  } catch (error) {
    if (error instanceof CaseSkipped) return;
    if (!(error instanceof CaseFailed)) throw error;
    const message = `${one.requirements.join(" ")} ${one.description}: ${error.message}`;
    throw new CaseFailed({ ...error.failure, message }, error.stopped);
  }
}
