import type { Declared } from "../harness/protocol";
import type { SubjectKind } from "../spec";
import { conversationLaws } from "./conversation";
import { dialectLaws } from "./dialect";
import { formatLaws } from "./format";
import { grownListLaws } from "./grown-list";
import type { Law } from "./law";
import { mappingLaws } from "./mapping";
import { pairerLaws } from "./pairer";
import { policyLaws } from "./policy";
import { reordererLaws } from "./reorderer";
import { repairLaws } from "./repair";

const LAWS: Partial<Record<SubjectKind, (provider: Declared, set: readonly Declared[]) => Law[]>> = {
  conversation: conversationLaws,
  dialect: dialectLaws,
  format: formatLaws,
  mapping: mappingLaws,
  pairer: pairerLaws,
  policy: policyLaws,
  reorderer: reordererLaws,
  repair: repairLaws,
};

/** The laws of a provider's kind, those of profiles that it does not claim included. */
export function lawsOf(provider: Declared, set: readonly Declared[] = []): Law[] {
  const laws = [...(LAWS[provider.kind]?.(provider, set) ?? []), ...grownListLaws(provider)];
  // Two of Claude's tools may share a host tool, whose laws are then needed only once.
  return [...new Map(laws.map((law) => [law.id, law])).values()];
}
