import { InputError } from "../text/input-error";
import type { Finding } from "./run-rules";

/**
 * Checks what a repair has written. The rules judged their own view of it, which a fault in a rule or in a format's
 * writing can make differ from the real thing. Gives an error if that is refused, or has one that the repair did not report.
 *
 * @param check - Reads the written history afresh, and gives its findings.
 * @param reported - The findings that the repair says are left.
 */
export function readBack(check: () => Finding[], reported: readonly Finding[]): Finding | undefined {
  let findings: Finding[];
  try {
    findings = check();
  } catch (error) {
    if (!InputError.is(error)) throw error;
    return failure(`would be refused: ${error.message}`);
  }
  // A repair moves entries, so the findings are matched by their rule and not by their place.
  const expected = new Map<string, number>();
  for (const { rule } of reported.filter(isError)) expected.set(rule, (expected.get(rule) ?? 0) + 1);
  for (const { rule, location, message } of findings.filter(isError)) {
    const count = expected.get(rule) ?? 0;
    if (count === 0) return failure(`would fail ${rule} at its ${location}: ${message}`);
    expected.set(rule, count - 1);
  }
  return undefined;
}

function isError({ severity }: Finding): boolean {
  return severity === "error";
}

function failure(problem: string): Finding {
  const message = `the mended history ${problem}`;
  return { rule: "failed-repair", severity: "error", location: "the whole history", message };
}
