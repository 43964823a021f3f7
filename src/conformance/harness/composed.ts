import type { Toolpact } from "../../container/create-toolpact";
import type { CheckedKind } from "../../container/plugin";
import { registrationsOf } from "../../container/registry";

/** What reports call the set as a whole. */
export const SET = "set";

/** The providers that an instance hands to its user, made from those of all its plugins and the defaults. */
export function composedBy(toolpact: Toolpact): { name: string; kind: CheckedKind; provider: unknown }[] {
  const hosts = new Set(registrationsOf(toolpact.container, "mapping").map(({ get }) => get().host));
  return [
    ...[...hosts].map((host) => ({
      name: `${SET}:${host}`,
      kind: "mapping" as const,
      provider: toolpact.mapping(host),
    })),
    { name: SET, kind: "policy", provider: toolpact.policy },
    { name: SET, kind: "pairer", provider: toolpact.pairer },
    { name: SET, kind: "reorderer", provider: toolpact.reorderer },
  ];
}
