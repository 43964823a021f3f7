import { sameJson } from "../json/difference";
import type { MappedTool } from "../mapping/tool-mapping";
import { isClaimed, type Case, type CaseInfo } from "./case";
import { fits, fixtureCase, type Fixture } from "./fixture";
import type { Declared } from "./harness/protocol";
import { lawsOf } from "./laws";
import { caseOf, type Law } from "./laws/law";
import { rewritesSettleLaw, type Member } from "./rewrites-settle";

/** The version of the spec that added the checks of the composed set. */
const COMPOSED_SINCE = "1.1";

/** The providers under test that went into a composed one. */
export function membersOf({ kind, host }: Declared, providers: readonly Declared[]): Member[] {
  return providers
    .map((declared, index) => ({ declared, index }))
    .filter(({ declared }) => !declared.background && declared.kind === kind)
    .filter(({ declared }) => kind !== "mapping" || declared.host === host);
}

/** The fixtures with `"scope": "set"`. One that names no host is for the hosts that a plugin maps. */
export function setFixtureCases(composed: Declared, members: readonly Member[], fixtures: readonly Fixture[]): Case[] {
  const isUntouchedHost = composed.kind === "mapping" && members.length === 0;
  const applying = fixtures
    .filter((fixture) => fixture.scope === "set" && fits(fixture, composed) && isClaimed(fixture, composed))
    .filter(({ host }) => host !== undefined || !isUntouchedHost);
  const laws = applying.some(({ law }) => law !== undefined) ? composedLaws(composed, members) : [];
  return applying.map((fixture) => fixtureCase(fixture, composed, laws));
}

/** The suite's cases whose outcome on a composed provider does not follow from that on its members. */
export function composedCases(composed: Declared, members: readonly Member[], fixtures: readonly Fixture[]): Case[] {
  if (members.length === 0) return [];
  const cases =
    composed.kind === "mapping" ? mergedCases(composed, members, fixtures) : combinedCases(composed, members);
  return cases.filter((one) => isClaimed(one, composed)).map((one) => ({ ...one, since: COMPOSED_SINCE }));
}

/** A lone policy has been checked already, and so has the Pairer or the Reorderer that wins. */
function combinedCases(composed: Declared, members: readonly Member[]): Case[] {
  return composed.kind === "policy" && members.length > 1 ? composedLaws(composed, members).map(caseOf) : [];
}

/** The host's profiles, and the laws of each tool whose ways out and back are in several mappings. */
function mergedCases(merged: Declared, members: readonly Member[], fixtures: readonly Fixture[]): Case[] {
  const { tools = [], profiles = [] } = merged;
  const last = members.at(-1)!.declared;
  if (listsAll(last, tools) && profiles.every((profile) => last.profiles?.includes(profile))) return [];
  const splitNames = tools.flatMap((tool) => {
    const related = tools.filter((other) => namesOf(other).some((name) => namesOf(tool).includes(name)));
    const isTouched = members.some(({ declared }) => related.some((one) => listsAll(declared, [one])));
    return isTouched && !members.some(({ declared }) => listsAll(declared, related)) ? namesOf(tool) : [];
  });
  const needsProfile = (one: CaseInfo) => !isClaimed(one, { ...merged, profiles: [] });
  const laws = composedLaws(merged, members);
  return [
    ...fixtures
      .filter((fixture) => fixture.scope !== "set" && fits(fixture, merged) && needsProfile(fixture))
      .map((fixture) => fixtureCase(fixture, merged, laws)),
    ...laws
      .filter((law) => needsProfile(law) || law.id.split("/").some((part) => splitNames.includes(part)))
      .map(caseOf),
  ];
}

function composedLaws(composed: Declared, members: readonly Member[]): Law[] {
  const examples = members.flatMap(({ declared }) => declared.examples ?? []);
  const withExamples = { ...composed, examples };
  const laws = lawsOf(withExamples);
  return composed.kind === "policy" ? [rewritesSettleLaw(withExamples, members), ...laws] : laws;
}

function listsAll({ tools = [] }: Declared, wanted: readonly MappedTool[]): boolean {
  return wanted.every((tool) => tools.some((listed) => sameJson(listed, tool)));
}

function namesOf({ claude, host, aliases = [] }: MappedTool): string[] {
  return [claude, host, ...aliases];
}
