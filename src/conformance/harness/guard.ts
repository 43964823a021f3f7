import { createContext, Script } from "node:vm";
import { shown } from "../../json/schema";
import { causeOf, codeOf } from "../../text/cause";

/** How a guarded call ended. */
export type Guarded = { value: unknown } | { problem: string } | { hung: true };

// vm is used for its timeout alone, which stops even a loop. It is no sandbox.
const context = createContext({ work: undefined });
const script = new Script("work()");

/**
 * Runs a provider's code so that a throw, a print or an exit is only its own failure; with a finite timeout, a loop too.
 * The timeout starts a thread, which takes longer than most calls do.
 */
export function guard(work: () => unknown, timeoutMs: number): Guarded {
  const { exit, stdout } = process;
  const { write } = stdout;
  const { log, info, debug } = console;
  let offence: string | undefined;
  const print = (text: unknown) => {
    offence ??= `printed to stdout: ${shown(String(text), 80)}`;
    return true;
  };
  process.exit = (code) => {
    offence ??= `called process.exit(${code ?? ""})`;
    throw new Error(offence);
  };
  stdout.write = print;
  // A test runner's console does not write to stdout.
  Object.assign(console, { log: print, info: print, debug: print });
  try {
    const value = timeoutMs === Infinity ? work() : within(timeoutMs, work);
    return offence ? { problem: offence } : { value };
  } catch (error) {
    if (codeOf(error) === "ERR_SCRIPT_EXECUTION_TIMEOUT") return { hung: true };
    return { problem: offence ?? `threw: ${causeOf(error)}` };
  } finally {
    process.exit = exit;
    stdout.write = write;
    Object.assign(console, { log, info, debug });
  }
}

function within(timeoutMs: number, work: () => unknown): unknown {
  context.work = work;
  return script.runInContext(context, { timeout: timeoutMs, displayErrors: false });
}
