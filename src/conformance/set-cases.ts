import { obtain } from "../json/record";
import type { Case } from "./case";
import { expectThat } from "./expect";
import type { Fixture } from "./fixture";
import type { Declared, Harness } from "./harness/protocol";
import { REQUIREMENTS } from "./spec";

/** The checks of the set as a whole, made on what its providers declare. */
export function setCases({
  declaration: { providers, empty = [] },
  noise,
}: Pick<Harness, "declaration" | "noise">): Case[] {
  const check = (name: string, requirement: string, description: string, problems: string[]): Case => ({
    id: `set/${name}`,
    description,
    requirements: [requirement],
    run: () => expectThat(problems.length === 0, () => problems.join("\n")),
  });
  return [
    check("one-claim", "SET-1", "no two plugins claim one tool", doubleClaims(providers)),
    check(
      "one-way-back",
      "SET-2",
      "no host name maps back to two tools",
      ambiguities(providers).map(({ problem }) => problem),
    ),
    check("none-hidden", "SET-3", "no provider is hidden by a later one", hidden(providers)),
    check(
      "none-empty",
      "SET-4",
      "every plugin gives a provider",
      empty.map((name) => `${name} gives no provider`),
    ),
    check("quiet-start", "ALL-3", "nothing is printed while loading", noise === undefined ? [] : [noise]),
  ];
}

/** A failing case for each of the user's fixtures that no planned case runs. It would otherwise pass unseen. */
export function unusedFixtureCases(fixtures: readonly Fixture[], planned: readonly Case[]): Case[] {
  const running = new Set(planned.filter(({ skip }) => !skip).map(({ id }) => id));
  return fixtures
    .filter(({ id, userFile }) => userFile !== undefined && !running.has(id))
    .map((fixture) => {
      const { id, description, requirements, userFile } = fixture;
      const reason = planned.find((one) => one.id === id)?.skip ?? `the run has no ${subjectOf(fixture)}`;
      const run = () => expectThat(false, () => `the fixture in ${userFile} applies to nothing: ${reason}`);
      return { id, description, requirements: ["SET-6", ...requirements], since: "1.1", run };
    });
}

function subjectOf({ kind, scope, host, format, op, profile, requirements }: Fixture): string {
  const profiles = new Set([profile, ...requirements.map((id) => REQUIREMENTS.get(id)?.profile)].filter(Boolean));
  const parts = [
    scope === "set" ? `composed ${kind}` : `${kind} under test`,
    host && `for the host "${host}"`,
    format && `for the format "${format}"`,
    op && `with the operation ${op}`,
    profiles.size > 0 && `that claims the profile ${[...profiles].join(" and ")}`,
  ];
  return parts.filter(Boolean).join(" ");
}

function claimsOf(providers: readonly Declared[]) {
  return providers.flatMap(({ name, host, tools = [], background }) =>
    tools.map((tool) => ({ name, host, tool, background })),
  );
}

/** To replace a default pack's tool is what plugins are for. */
function doubleClaims(providers: readonly Declared[]): string[] {
  const claimants = new Map<string, Set<string>>();
  for (const { name, host, tool, background } of claimsOf(providers)) {
    if (!background && tool.oneWay !== "toClaude")
      obtain(claimants, `${tool.claude} of ${host}`, () => new Set()).add(name);
  }
  return [...claimants]
    .map(([tool, names]) => [tool, [...names]] as const)
    .filter(([, names]) => names.length > 1)
    .map(([tool, names]) => `${names.join(" and ")} claim ${tool}; ${names.at(-1)} wins`);
}

type Claim = ReturnType<typeof claimsOf>[number];

/** A host's name that maps back to several of Claude's tools. */
export interface Ambiguity {
  host?: string;
  /** The names of the tools that it concerns, on both sides. */
  names: string[];
  problem: string;
}

/** The faults that SET-2 reports. */
export function ambiguities(providers: readonly Declared[]): Ambiguity[] {
  // A later mapping's claim replaces an earlier one's, but a tool that only maps back stands beside the others.
  const keyOf = ({ host, tool }: Claim) => JSON.stringify([host, tool.claude, tool.oneWay === "toClaude" && tool.host]);
  const all = claimsOf(providers);
  const winners = new Map(all.map((claim) => [keyOf(claim), claim.name]));
  const meanings = new Map<string, Claim[]>();
  for (const claim of all.filter((one) => winners.get(keyOf(one)) === one.name)) {
    const { host, aliases = [], oneWay, sharesHost } = claim.tool;
    // A plugin may take over a default pack's extra ways back, as it may its tools.
    if (oneWay === "toHost" || (claim.background && (oneWay || sharesHost))) continue;
    for (const hostName of new Set([host, ...aliases]))
      obtain(meanings, `${hostName} of ${claim.host}`, () => []).push(claim);
  }
  const described = (claims: Claim[]) => claims.map(({ name, tool }) => `${tool.claude} (${name})`).join(" and to ");
  return [...meanings]
    .filter(([, claims]) => isAmbiguous(claims))
    .map(([hostName, claims]) => ({
      host: claims[0]!.host,
      names: claims.flatMap(({ tool }) => [tool.claude, tool.host, ...(tool.aliases ?? [])]),
      problem: `${hostName} maps back to ${described(claims)}`,
    }));
}

/** The arguments can decide only within one mapping, since only one is asked. MAP-1 checks that they do. */
function isAmbiguous(claims: readonly Claim[]): boolean {
  if (new Set(claims.map(({ tool }) => tool.claude)).size === 1) return false;
  const isOneMapping = new Set(claims.map(({ name }) => name)).size === 1;
  return !isOneMapping || claims.filter(({ tool }) => !tool.sharesHost).length > 1;
}

function hidden(providers: readonly Declared[]): string[] {
  return ["pairer", "reorderer"].flatMap((kind) => {
    const names = providers
      .filter((provider) => provider.kind === kind && !provider.background)
      .map(({ name }) => name);
    return names.slice(0, -1).map((name) => `the ${kind} of ${name} is hidden by that of ${names.at(-1)}`);
  });
}
