import { isClaimed } from "./case";
import type { Declared, Harness } from "./harness/protocol";
import { plan, type Planned } from "./plan";
import type { CaseResult, NotChecked } from "./report";
import { runCase } from "./run-case";
import { SPEC } from "./spec";

/**
 * The profiles that fit a provider, but that it does not claim. One fits if it has the name of the provider's host, or
 * if the provider passes its cases, which are tried for that purpose alone.
 */
export async function unclaimedProfiles(
  harness: Harness,
  results: readonly CaseResult[],
  { spec, seed }: { spec: string; seed: number },
): Promise<NotChecked[]> {
  const { providers } = harness.declaration;
  const claimingAll = providers.map((provider) => claiming(provider, candidatesOf(provider)));
  const possible = plan({ declaration: { ...harness.declaration, providers: claimingAll } }, { spec }, false);
  const gaps: NotChecked[] = [];
  for (const [index, provider] of providers.entries()) {
    const { name, kind, host } = provider;
    const unclaimed = possible.filter((one) => one.index === index && !isClaimed(one, provider));
    // A provider that fails may also hang, and then each further case costs a timeout.
    const isSound = !results.some((one) => one.provider === name && ["failed", "known", "error"].includes(one.status));
    for (const profile of candidatesOf(provider)) {
      const cases = unclaimed.filter((one) => isClaimed(one, claiming(provider, [profile])));
      // The set as a whole may have been held to its host's profile already.
      const isForHost = profile === host && cases.some(({ id }) => !results.some((result) => result.id === id));
      if (!isForHost && !(profile !== host && isSound && (await passesAll(cases, harness, seed)))) continue;
      gaps.push({
        cause: "profile",
        provider: name,
        kind,
        what: `The profile "${profile}", which fits but is not claimed`,
        how: `Add "${profile}" to the provider's profiles, to be held to it.`,
        cases: cases.map(({ id }) => id),
      });
    }
  }
  return gaps;
}

function candidatesOf({ kind, host, profiles = [] }: Declared): string[] {
  const ofKind = SPEC.requirements.flatMap((one) => (one.kind === kind && one.profile) || []);
  return [...new Set(host ? [host, ...ofKind] : ofKind)].filter((profile) => !profiles.includes(profile));
}

function claiming(provider: Declared, more: string[]): Declared {
  return { ...provider, profiles: [...(provider.profiles ?? []), ...more] };
}

async function passesAll(cases: readonly Planned[], harness: Harness, seed: number): Promise<boolean> {
  let hasPassed = false;
  for (const planned of cases) {
    const { status } = await runCase(planned, harness, seed);
    if (status === "passed") hasPassed = true;
    else if (status !== "skipped") return false;
  }
  return hasPassed;
}
