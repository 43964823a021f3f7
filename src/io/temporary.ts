import { mkdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Lets the handlers of signals that came during synchronous work run. */
export async function handleSignals(): Promise<void> {
  // Node reads signals once in each turn of its loop, and the first immediate may run later in this same turn.
  await setImmediate();
  await setImmediate();
}

/**
 * Removes whatever is at a path when the work ends, or when an exit or a signal cuts it short. A signal is handled only
 * while the work awaits, so the work must not block on a pipe.
 */
export function withTemporary<T>(path: string, work: () => Promise<T>): Promise<T> {
  return withCleanUp(() => rmSync(path, { recursive: true, force: true }), work);
}

/** Cleans up after some work, at the times when `withTemporary` does. */
export async function withCleanUp<T>(cleanUp: () => void, work: () => Promise<T>): Promise<T> {
  function finish(): void {
    process.off("exit", finish);
    for (const signal of SIGNALS) process.off(signal, onSignal);
    cleanUp();
  }

  function onSignal(signal: NodeJS.Signals): void {
    finish();
    // A listener turns off the signal's own effect, so the last one sends it again.
    if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
  }

  process.on("exit", finish);
  for (const signal of SIGNALS) process.on(signal, onSignal);
  try {
    return await work();
  } finally {
    await handleSignals();
    finish();
  }
}

/** Gives the work the path of a file to make, in a private folder that is removed as `withTemporary` does it. */
export function withPrivateFile<T>(work: (path: string) => Promise<T>): Promise<T> {
  // The global loads when it is first used, while an import would slow the start of every command.
  const folder = join(tmpdir(), `toolpact-${crypto.randomUUID()}`);
  return withTemporary(folder, () => {
    mkdirSync(folder, { mode: 0o700 });
    return work(join(folder, "copy"));
  });
}
