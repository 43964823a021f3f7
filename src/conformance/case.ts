import type { JsonObject } from "../json/record";
import type { Declared } from "./harness/protocol";
import type { CaseResult } from "./report";
import { REQUIREMENTS } from "./spec";

/** Why a case failed. */
export interface Failure {
  /** Enough to fix the provider. */
  message: string;
  /** The JSON pointer into the result, where there is one. */
  pointer?: string;
  /** What the spec asks for there. */
  expected?: unknown;
  /** What the provider gave there. */
  actual?: unknown;
  /** The input; shrunk, if it was generated. */
  input?: Record<string, unknown>;
  /** What a law derived `input` from, if it did. The law fails again when it is given this. */
  derivedFrom?: Record<string, unknown>;
  /** The seed of a generated input. */
  seed?: number;
  /** A requirement that was broken besides the case's own. */
  breaks?: string;
}

/** Ends a case. */
export class CaseFailed extends Error {
  /** @param stopped - The provider hung or exited. */
  constructor(
    readonly failure: Failure,
    readonly stopped = false,
  ) {
    super(failure.message);
  }
}

/** Ends a case that can't be judged. */
export class CaseSkipped extends Error {}

/** Calls the provider under test, or the one at another place of the declaration. Throws {@link CaseFailed} if it misbehaves. */
export type Ask = <T = unknown>(op: string, input: JsonObject, provider?: number) => Promise<T>;

/** What selects and describes a case. */
export interface CaseInfo {
  id: string;
  description: string;
  requirements: string[];
  /** The version of the spec that added it; 1.0 if absent. */
  since?: string;
  /** A profile that it needs besides those of its requirements. */
  profile?: string;
}

/** The result of a case that has more to say than that it passed. */
export type Verdict = Pick<CaseResult, "status" | "message" | "input" | "onHost">;

/** One check of one provider. It passes by returning nothing. */
export interface Case extends CaseInfo {
  /** Why it can't be run on this provider. */
  skip?: string;
  run(ask: Ask, seed: number): Promise<Verdict | void> | void;
}

/** A provider is held to a profile only when it claims it. */
export function isClaimed({ requirements, profile }: CaseInfo, { profiles = [] }: Declared): boolean {
  return [profile, ...requirements.map((id) => REQUIREMENTS.get(id)?.profile)].every(
    (needed) => !needed || profiles.includes(needed),
  );
}
