import { InputError } from "../text/input-error";
import { suggest } from "../text/suggest";
import { compileWildcard } from "../text/wildcard";
import { isClaimed, type Case } from "./case";
import { composedCases, membersOf, setFixtureCases } from "./composed-cases";
import { fits, fixtureCase, type Fixture } from "./fixture";
import { SET } from "./harness/composed";
import type { Declared, Harness } from "./harness/protocol";
import { HOST_SINCE, hostCases } from "./host/host-cases";
import { loadHostFixtures } from "./host/host-fixtures";
import type { HostRunner } from "./host/host-runner";
import { hostOf } from "./host/open-host";
import { lawsOf } from "./laws";
import { caseOf } from "./laws/law";
import { withLiveCases } from "./live-pairers";
import { loadFixtures } from "./load-fixtures";
import { MemberFaults } from "./member-faults";
import type { ConformanceOptions } from "./options";
import { ownCases } from "./own-cases";
import { planSamples } from "./sample-cases";
import { ambiguities, setCases, unusedFixtureCases } from "./set-cases";
import { isIn, REQUIREMENTS, SPEC, SUBJECTS } from "./spec";

/** A case, and the provider to run it on. */
export interface Planned extends Case {
  provider: string;
  /** The provider's place in the declaration. Absent for a check of the set as a whole, which asks no provider. */
  index?: number;
}

/** The version of the spec that a run checks. */
export function specVersion({ spec = SPEC.versions.at(-1)! }: ConformanceOptions): string {
  if (!SPEC.versions.includes(spec))
    throw new InputError("--spec", `unknown version "${spec}". Use one of: ${SPEC.versions.join(", ")}.`);
  return spec;
}

/** The cases that apply to a harness's providers and that the options select. The built-ins are alternatives, not a set. */
export function plan(
  harness: Pick<Harness, "declaration" | "noise">,
  options: ConformanceOptions,
  isSet: boolean,
  host = hostOf(options),
): Planned[] {
  const version = specVersion(options);
  const fixtures = loadFixtures(options.fixtures);
  const { providers, composed = [] } = harness.declaration;
  const faults = new MemberFaults();
  const ofProviders = providers.flatMap((provider, index) =>
    (provider.background ? [] : withLiveCases(provider, version, (one) => casesOf(one, providers, fixtures))).map(
      (one) => ({
        ...faults.noting(one, index),
        provider: provider.name,
        index,
      }),
    ),
  );
  const ofComposed = composed.flatMap((provider, place) => {
    const members = isSet ? membersOf(provider, providers) : [];
    const ambiguous = ambiguities(providers).filter(({ host }) => host === provider.host);
    const cases = [
      ...composedCases(provider, members, fixtures).map((one) =>
        faults.unlessAmbiguous(faults.unlessReported(one, members), ambiguous),
      ),
      ...setFixtureCases(provider, members, fixtures),
    ];
    return cases.map((one) => ({ ...one, provider: provider.name, index: providers.length + place }));
  });
  const ofSet = [...(isSet ? setCases(harness) : []), ...unusedFixtureCases(fixtures, [...ofProviders, ...ofComposed])];
  // The composed providers come after the rest, so that they don't report again what has been found there.
  const all: Planned[] = [
    ...ofProviders,
    ...planSamples(providers, options.samples),
    ...ofSet.map((one) => ({ ...faults.noting(one), provider: SET })),
    ...ofComposed,
    ...(host ? planOnHost(providers, host, version, options) : []),
  ].filter(({ since }) => options.spec === undefined || isIn(since, version));
  if (!options.only?.length) return all;
  const selected = new Set(
    options.only.flatMap((pattern) => {
      const matching = all.filter(selector(pattern));
      if (matching.length > 0 || REQUIREMENTS.has(pattern)) return matching;
      throw new InputError(
        "--only",
        `no case matches "${pattern}". ${suggest(pattern, [...new Set(all.flatMap((one) => one.requirements))])}`,
      );
    }),
  );
  return all.filter((one) => selected.has(one));
}

function planOnHost(
  providers: readonly Declared[],
  host: HostRunner,
  version: string,
  options: ConformanceOptions,
): Planned[] {
  if (!isIn(HOST_SINCE, version))
    throw new InputError(host.label, `spec ${version} has no cases for a host. Use --spec ${HOST_SINCE} or later.`);
  const mappings = providers.filter(({ kind, background }) => kind === "mapping" && !background);
  const hosts = [...new Set(mappings.map((mapping) => mapping.host))];
  if (hosts.length === 0)
    throw new InputError(host.label, "there is no tool mapping to run on it. Name a plugin that has one.");
  if (hosts.length > 1)
    throw new InputError(
      host.label,
      `the mappings are for several hosts: ${hosts.join(", ")}. Name only this host's plugin.`,
    );
  const fixtures = loadHostFixtures(options.fixtures);
  return mappings.flatMap((mapping) =>
    hostCases(mapping, host, fixtures).map((one) => ({
      ...one,
      provider: mapping.name,
      index: providers.indexOf(mapping),
    })),
  );
}

/** A pattern is a requirement's id, or a case's id or whole parts of it. `*` is any text. */
function selector(pattern: string): (one: Case) => boolean {
  const [isRequirement, isInId] = [
    compileWildcard(pattern.toUpperCase()),
    compileWildcard(`*/${pattern.toLowerCase()}/*`),
  ];
  return ({ id, requirements }) =>
    requirements.some((one) => isRequirement(one.toUpperCase())) || isInId(`/${id.toLowerCase()}/`);
}

function casesOf(provider: Declared, set: readonly Declared[], fixtures: readonly Fixture[]): Case[] {
  const laws = lawsOf(provider, set);
  const written = fixtures
    .filter((fixture) => fixture.scope !== "set" && fits(fixture, provider))
    .map((fixture) => fixtureCase(fixture, provider, laws));
  return [...written, ...ownCases(provider, fixtures), ...laws.map(caseOf)]
    .filter((one) => isClaimed(one, provider))
    .map((one) => ({ ...one, since: one.since ?? SUBJECTS[provider.kind].since }));
}
