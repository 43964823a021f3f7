import { obtain } from "../json/record";
import type { Case } from "./case";
import { expectThat } from "./expect";
import type { Declared, Harness } from "./harness/protocol";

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
    check("one-way-back", "SET-2", "no host name maps back to two tools", ambiguousNames(providers)),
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

function claimsOf(providers: readonly Declared[]) {
  return providers.flatMap(({ name, host, tools = [], background }) =>
    tools.map((tool) => ({ name, host, tool, background })),
  );
}

/** To replace a default pack's tool is what plugins are for. */
function doubleClaims(providers: readonly Declared[]): string[] {
  const claimants = new Map<string, string[]>();
  for (const { name, host, tool, background } of claimsOf(providers)) {
    if (!background) obtain(claimants, `${tool.claude} of ${host}`, () => []).push(name);
  }
  return [...claimants]
    .filter(([, names]) => names.length > 1)
    .map(([tool, names]) => `${names.join(" and ")} claim ${tool}; ${names.at(-1)} wins`);
}

function ambiguousNames(providers: readonly Declared[]): string[] {
  const winners = new Map(claimsOf(providers).map((claim) => [JSON.stringify([claim.host, claim.tool.claude]), claim]));
  const meanings = new Map<string, string[]>();
  for (const { name, host, tool } of winners.values()) {
    for (const hostName of new Set([tool.host, ...(tool.aliases ?? [])]))
      obtain(meanings, `${hostName} of ${host}`, () => []).push(`${tool.claude} (${name})`);
  }
  return [...meanings]
    .filter(([, tools]) => tools.length > 1)
    .map(([hostName, tools]) => `${hostName} maps back to ${tools.join(" and to ")}`);
}

function hidden(providers: readonly Declared[]): string[] {
  return ["pairer", "reorderer"].flatMap((kind) => {
    const names = providers
      .filter((provider) => provider.kind === kind && !provider.background)
      .map(({ name }) => name);
    return names.slice(0, -1).map((name) => `the ${kind} of ${name} is hidden by that of ${names.at(-1)}`);
  });
}
