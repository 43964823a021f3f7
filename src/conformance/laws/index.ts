import type { Declared } from "../harness/protocol";
import type { SubjectKind } from "../spec";
import { conversationLaws } from "./conversation";
import { dialectLaws } from "./dialect";
import { formatLaws } from "./format";
import type { Law } from "./law";
import { mappingLaws } from "./mapping";
import { pairerLaws } from "./pairer";
import { policyLaws } from "./policy";
import { reordererLaws } from "./reorderer";

const LAWS: Partial<Record<SubjectKind, (provider: Declared) => Law[]>> = {
  conversation: conversationLaws,
  dialect: dialectLaws,
  format: formatLaws,
  mapping: mappingLaws,
  pairer: pairerLaws,
  policy: policyLaws,
  reorderer: reordererLaws,
};

/** The laws of a provider's kind, those of profiles that it does not claim included. */
export function lawsOf(provider: Declared): Law[] {
  // Two of Claude's tools may share a host name; the set's check reports that, and an id stays unique.
  return [...new Map(LAWS[provider.kind]?.(provider).map((law) => [law.id, law])).values()];
}
