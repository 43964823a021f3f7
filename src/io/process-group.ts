import { spawnSync, type ChildProcess } from "node:child_process";
import { join } from "node:path";

const hasGroups = process.platform !== "win32";

/** Spawn options that give a child a process group of its own, so that all that it starts can be ended with it. */
export const OWN_GROUP = { detached: hasGroups };

/** Kills a child that was spawned with {@link OWN_GROUP}, and all that it started. */
export function killGroup(child: ChildProcess, signal: NodeJS.Signals = "SIGKILL"): void {
  if (!child.pid) return;
  if (!hasGroups) return killTree(child);
  try {
    process.kill(-child.pid, signal);
  } catch {
    // It has ended by itself.
  }
}

/** On Windows the child may be only the cmd.exe that runs a `.cmd` file, and killing it would leave the program. */
function killTree(child: ChildProcess): void {
  // The id of a process that has ended may be another's by now.
  if (child.exitCode !== null || child.signalCode !== null) return;
  const taskkill = join(process.env.SystemRoot ?? "C:\\Windows", "System32", "taskkill.exe");
  spawnSync(taskkill, ["/pid", String(child.pid), "/t", "/f"], { stdio: "ignore", windowsHide: true });
  child.kill();
}
