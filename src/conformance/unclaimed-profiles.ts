import { isClaimed } from "./case";
import type { Declared, Harness } from "./harness/protocol";
import { claiming, CLOSING_CASE, LIVE_HOOKS } from "./live-pairers";
import { plan } from "./plan";
import type { CaseResult, NotChecked } from "./report";
import { REQUIREMENTS, SPEC } from "./spec";

/** A case that the run has, with its status where that is known. */
type Included = Pick<CaseResult, "id" | "provider"> & Partial<Pick<CaseResult, "status">>;

/** Each profile that has cases for a provider, but that the provider neither claims nor was held to. */
export function unclaimedProfiles(
  { declaration }: Pick<Harness, "declaration">,
  included: readonly Included[],
  spec: string,
): NotChecked[] {
  // A provider with nothing left to claim need not be planned again.
  const providers = declaration.providers.map((provider) => {
    const candidates = candidatesOf(provider);
    return candidates.length > 0 ? candidates.reduce(claiming, provider) : { ...provider, background: true };
  });
  const possible = plan({ declaration: { ...declaration, providers, composed: [] } }, { spec }, false);
  return declaration.providers.flatMap((provider, index) => {
    const { name, kind } = provider;
    const own = included.filter((one) => one.provider === name);
    const closesCalls = own.some(({ id, status }) => id === CLOSING_CASE && status && status !== "skipped");
    const left = possible.filter(
      (one) => one.index === index && !isClaimed(one, provider) && !own.some(({ id }) => id === one.id),
    );
    return candidatesOf(provider).flatMap((profile): NotChecked[] => {
      const cases = left.filter((one) => isClaimed(one, claiming(provider, profile)));
      if (cases.length === 0 || (profile === LIVE_HOOKS && closesCalls)) return [];
      const ids = new Set(cases.flatMap(({ requirements }) => requirements));
      const ofProfile = SPEC.requirements.filter(({ id }) => ids.has(id) && REQUIREMENTS.get(id)!.profile === profile);
      const titles = ofProfile.map(({ id, title }) => `${title} (${id})`).join("; ") || [...ids].join(", ");
      return [
        {
          cause: "profile",
          provider: name,
          kind,
          what: `The profile "${profile}", which is not claimed: ${titles}`,
          how: `If that is meant to hold, add "${profile}" to the provider's profiles.`,
          cases: cases.map(({ id }) => id),
        },
      ];
    });
  });
}

function candidatesOf({ kind, host, profiles = [] }: Declared): string[] {
  const ofKind = SPEC.requirements.flatMap((one) => (one.kind === kind && one.profile) || []);
  const ofHost = kind === "mapping" && host ? [host] : [];
  return [...new Set([...ofHost, ...ofKind])].filter((profile) => !profiles.includes(profile));
}
