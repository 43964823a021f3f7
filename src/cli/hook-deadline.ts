import { runInThisContext } from "node:vm";
import { codeOf } from "../text/cause";

/** Some agents run the call when their own wait for a hook ends, so the hook must answer sooner. */
const DEADLINE_SECONDS = 10;

export const STDIN_IS_LATE = `stdin was not closed within ${DEADLINE_SECONDS} seconds`;
export const POLICY_IS_LATE = `the policies did not decide within ${DEADLINE_SECONDS} seconds`;

/** The milliseconds until the deadline, which counts from the start of the process. */
export function timeLeft(): number {
  return Math.max(1, Math.ceil((DEADLINE_SECONDS - process.uptime()) * 1000));
}

/** Runs synchronous work, and throws at the deadline. No timer can fire during a loop, but V8 can end a script. */
export function beforeDeadline<T>(work: () => T): T {
  // A script reaches only globals, and a context of its own would cost a millisecond.
  Reflect.set(globalThis, "toolpactWork", work);
  try {
    return runInThisContext("toolpactWork()", { timeout: timeLeft(), displayErrors: false }) as T;
  } catch (error) {
    throw codeOf(error) === "ERR_SCRIPT_EXECUTION_TIMEOUT" ? new Error(POLICY_IS_LATE) : error;
  } finally {
    Reflect.deleteProperty(globalThis, "toolpactWork");
  }
}
