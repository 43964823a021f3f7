import type { ChildProcess } from "node:child_process";

const hasGroups = process.platform !== "win32";

/** Spawn options that give a child a process group of its own, so that all that it starts can be ended with it. */
export const OWN_GROUP = { detached: hasGroups };

/** Kills a child that was spawned with {@link OWN_GROUP}, and all that it started. */
export function killGroup({ pid }: ChildProcess, signal: NodeJS.Signals = "SIGKILL"): void {
  try {
    if (pid) process.kill(hasGroups ? -pid : pid, signal);
  } catch {
    // It has ended by itself.
  }
}
