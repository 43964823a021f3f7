import type { JsonObject } from "../json/record";
import { causeOf } from "../text/cause";
import { CaseFailed, CaseSkipped, type Ask } from "./case";
import type { Harness } from "./harness/protocol";
import { nextTurn } from "./next-turn";
import type { Planned } from "./plan";
import type { CaseResult } from "./report";
import { REQUIREMENTS } from "./spec";

const CALLS_PER_TURN = 32;

/** Runs one case. Whatever goes wrong becomes its result. */
export async function runCase(planned: Planned, harness: Harness, seed: number): Promise<CaseResult> {
  const { id, requirements, provider, description } = planned;
  const result = (status: CaseResult["status"]) => ({ id, requirements, provider, status, description });
  if (planned.skip) return { ...result("skipped"), message: planned.skip };
  let lastInput: JsonObject | undefined;
  let calls = 0;
  const ask: Ask = async <T>(op: string, input: JsonObject, index = planned.index!) => {
    lastInput = input;
    if (calls++ % CALLS_PER_TURN === 0) await nextTurn();
    const reply = await harness.ask({ provider: index, op, input });
    if ("error" in reply)
      throw new CaseFailed({ message: reply.error, breaks: reply.breaks ?? "ALL-3" }, reply.stopped);
    return reply.result as T;
  };
  try {
    const verdict = await planned.run(ask, seed);
    return { ...result("passed"), ...verdict };
  } catch (error) {
    if (error instanceof CaseSkipped) return { ...result("skipped"), message: error.message };
    if (!(error instanceof CaseFailed)) return { ...result("error"), message: causeOf(error) };
    const { failure } = error;
    // A requirement of the user's own is a MUST.
    const isMust = failure.breaks ?? requirements.some((one) => REQUIREMENTS.get(one)?.level !== "SHOULD");
    // Through JSON, so that the report is the same object whether it was printed or returned.
    return JSON.parse(
      JSON.stringify({ ...result(isMust ? "failed" : "warned"), input: lastInput, ...failure }),
    ) as CaseResult;
  }
}
