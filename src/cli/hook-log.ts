import { closeSync, existsSync, mkdirSync, openSync, readSync, rmSync, statSync, writeSync } from "node:fs";
import { dirname } from "node:path";
import { appendEvent } from "../io/append-event";
import { jsonLine } from "../json/json-line";
import type { JsonObject } from "../json/record";
import type { Decision } from "../policy/control-policy";
import { strictest } from "../policy/strictest";
import { logsOf, readList, realFolder } from "../setup/guarded-projects";
import { causeOf, codeOf } from "../text/cause";
import { notice } from "./hook-failure";
import { STDERR, write } from "./hook-io";
import type { Answer } from "../sources/hook-verdict";

/** How much other hooks may add to a log between two that got the same event. */
const BYTES_BETWEEN = 1024 * 1024;
const LOCK_TRIES = 200;
const LOCK_PAUSE_MS = 5;

type Behavior = Decision["behavior"];

/** A line of a log: its decision, and its bytes. Its length is 0 if it is too long to be found whole. */
interface LoggedLine {
  behavior: Behavior;
  start: number;
  length: number;
}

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

    // An installed hook and one that was pasted by hand get the same event at once. The later leaves it out or, if its
    // decision is the stricter, puts its line in place of the other's.
    // A host that runs them in turn gives the later one a rewritten input, but the same timestamp.
    const text = jsonLine(line.timestamp === undefined ? line : { ...line, tool_input: undefined });
    const { createHash } = require("node:crypto") as typeof import("node:crypto");
    const digest = createHash("sha256").update(text).digest("hex").slice(0, 16);
    const behavior = answer.decision?.behavior ?? "allow";
    const [own, other] = isInstalled ? ["installed", "pasted"] : ["pasted", "installed"];
    withLock(file, () => {
      const earlier = lineMarked(file, `${other} ${digest}`);
      if (earlier && strictest([earlier, { behavior }]) === earlier) return;
      appendEvent(file, { ...event, toolpact_hook: `${own} ${digest} ${behavior}` });
      if (earlier) erase(file, earlier);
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

/** The last of a log's recent lines that has this mark. */
function lineMarked(file: string, mark: string): LoggedLine | undefined {
  const { text, offset } = endOf(file, BYTES_BETWEEN);
  const field = `"toolpact_hook":"${mark} `;
  const at = text.lastIndexOf(field);
  if (at < 0) return undefined;
  const behavior = text.slice(at + field.length, text.indexOf('"', at + field.length)) as Behavior;
  const start = text.lastIndexOf("\n", at) + 1;
  const isWhole = start > 0 || offset === 0;
  return { behavior, start: offset + start, length: isWhole ? text.indexOf("\n", at) + 1 - start : 0 };
}

/** The line becomes spaces before the next one. To cut it out would lose what another program appends meanwhile. */
function erase(file: string, { start, length }: LoggedLine): void {
  const fd = openSync(file, "r+");
  try {
    writeSync(fd, " ".repeat(length), start);
  } finally {
    closeSync(fd);
  }
}

/** The end of a file, with a character for each byte, and where that begins. */
function endOf(file: string, bytes: number): { text: string; offset: number } {
  const size = statSync(file, { throwIfNoEntry: false })?.size ?? 0;
  const end = Buffer.alloc(Math.min(size, bytes));
  const offset = size - end.length;
  if (size === 0) return { text: "", offset };
  const fd = openSync(file, "r");
  try {
    readSync(fd, end, 0, end.length, offset);
  } finally {
    closeSync(fd);
  }
  return { text: end.toString("latin1"), offset };
}
