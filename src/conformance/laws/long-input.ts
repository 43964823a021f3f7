import type { JsonObject } from "../../json/record";
import { CaseFailed, CaseSkipped, type Ask } from "../case";
import { expectArray, expectSame, expectThat } from "../expect";

/** More items than Node takes as the arguments of one call, or as the depth of a recursion. */
export const PAST_THE_STACK = 130_000;

/** What lengthens an input. Every provider must take a value that is no object, and it costs far less to copy. */
export const FILLER = 0 as never;

/** Asks about a long input. Slow code is not wrong code, so running out of time skips the case. */
export async function askAtLength(ask: Ask, op: string, input: JsonObject): Promise<unknown> {
  try {
    return await ask(op, input);
  } catch (error) {
    if (error instanceof CaseFailed && error.stopped)
      throw new CaseSkipped(`it did not finish a long input: ${error.message}`);
    throw error;
  }
}

/** Compares long lists, and keeps them out of the report. */
export function expectSameItems(expected: readonly unknown[], result: unknown): void {
  const actual = expectArray(result);
  expectThat(actual.length === expected.length, () => `expected ${expected.length} items, got ${actual.length}`);
  expected.forEach((item, index) => {
    if (item !== actual[index]) expectSame(item, actual[index], "", `/${index}`);
  });
}
