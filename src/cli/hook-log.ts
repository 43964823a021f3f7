import { closeSync, existsSync, mkdirSync, openSync, readSync, rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { appendEvent } from "../io/append-event";
import { jsonLine } from "../json/json-line";
import type { JsonObject } from "../json/record";
import { logsOf, readList, realFolder } from "../setup/guarded-projects";
import { causeOf, codeOf } from "../text/cause";
import { notice } from "./hook-failure";
import { STDERR, write } from "./hook-io";
import type { Answer } from "./hook-verdict";

/** How much other hooks may add to a log between two that got the same event. */
const BYTES_BETWEEN = 1024 * 1024;
const LOCK_TRIES = 200;
const LOCK_PAUSE_MS = 5;

/** Adds an event to a log. A failure is a warning. */
export function logEvent(file: string, line: JsonObject, answer: Answer, isInstalled: boolean): void {
  const event = {
    ...line,
    toolpact_session_folder: answer.sessionFolder,
    toolpact_narrowed_input: answer.narrowedInput,
    // The log sets a timestamp of its own, and the host's may be all that tells its events from another's.
    toolpact_host_timestamp: line.timestamp,
    toolpact_decision: answer.decision,
  };
  try {
    const canBeShared = (isInstalled || isInstalledLog(file)) && (!existsSync(file) || statSync(file).isFile());
    if (!canBeShared) return appendEvent(file, event);

    // An installed hook and one that was pasted by hand get the same event at once. The later leaves it out, unless it
    // alone has stopped the call.
    // A host that runs them in turn gives the later one a rewritten input, but the same timestamp.
    const text = jsonLine(line.timestamp === undefined ? line : { ...line, tool_input: undefined });
    const { createHash } = require("node:crypto") as typeof import("node:crypto");
    const digest = createHash("sha256").update(text).digest("hex").slice(0, 16);
    const behavior = answer.decision?.behavior ?? "allow";
    const markOf = (installed: boolean) =>
      `${installed ? "installed" : "pasted"} ${digest}${behavior === "allow" ? "" : ` ${behavior}`}`;
    withLock(file, () => {
      const isLogged = endOf(file, BYTES_BETWEEN).includes(`"toolpact_hook":"${markOf(!isInstalled)}`);
      if (!isLogged) appendEvent(file, { ...event, toolpact_hook: markOf(isInstalled) });
    });
  } catch (error) {
    write(STDERR, notice(`warning: ${file}: the event was not logged: ${causeOf(error)}`));
  }
}

function isInstalledLog(file: string): boolean {
  try {
    return logsOf(readList().projects).some((log) => realFolder(log) === realFolder(file));
  } catch {
    // The installed hooks report a broken list. A pasted one does not depend on it.
    return false;
  }
}

/** A lock that can't be made, or that a killed hook has left, holds up no event for more than a second. */
function withLock(file: string, work: () => void): void {
  const lock = `${file}.lock`;
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  for (let tries = 0; tries < LOCK_TRIES; tries++) {
    try {
      closeSync(openSync(lock, "wx", 0o600));
      break;
    } catch (error) {
      if (codeOf(error) !== "EEXIST") return work();
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, LOCK_PAUSE_MS);
    }
  }
  try {
    work();
  } finally {
    if (statSync(lock, { throwIfNoEntry: false })?.size === 0) rmSync(lock, { force: true });
  }
}

function endOf(file: string, bytes: number): Buffer {
  const size = statSync(file, { throwIfNoEntry: false })?.size ?? 0;
  const end = Buffer.alloc(Math.min(size, bytes));
  if (size === 0) return end;
  const fd = openSync(file, "r");
  try {
    readSync(fd, end, 0, end.length, size - end.length);
  } finally {
    closeSync(fd);
  }
  return end;
}
