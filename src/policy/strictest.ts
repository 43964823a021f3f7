import type { Decision } from "./control-policy";

const STRICTNESS = { allow: 0, ask: 1, deny: 2 };

/** Deny beats ask beats allow beats no opinion. Of equals, the first holds. */
export function strictest(decisions: readonly (Decision | undefined)[]): Decision | undefined {
  return decisions.reduce(
    (held, next) => (next && (!held || STRICTNESS[next.behavior] > STRICTNESS[held.behavior]) ? next : held),
    undefined,
  );
}
