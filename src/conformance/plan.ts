import { isClaimed, type Case } from "./case";
import { runFixture, type Fixture } from "./fixture";
import type { Declared, Harness } from "./harness/protocol";
import { ownCases } from "./own-cases";

/** A case, and the provider to run it on. */
export interface Planned extends Case {
  provider: string;
  index: number;
}

/** Every case that applies to the providers of a harness. */
export function plan({ declaration }: Pick<Harness, "declaration">, fixtures: readonly Fixture[]): Planned[] {
  return declaration.providers.flatMap((provider, index) =>
    provider.background ? [] : casesOf(provider, fixtures).map((one) => ({ ...one, provider: provider.name, index })),
  );
}

function casesOf(provider: Declared, fixtures: readonly Fixture[]): Case[] {
  const written = fixtures
    .filter(
      ({ kind, host, op }) =>
        kind === provider.kind && (!host || host === provider.host) && (op !== "track" || provider.track),
    )
    .map((fixture): Case => ({ ...fixture, run: (ask) => runFixture(fixture, provider, ask) }));
  return [...written, ...ownCases(provider, fixtures)].filter((one) => isClaimed(one, provider));
}
