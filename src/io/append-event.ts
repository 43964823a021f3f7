import { closeSync, constants, fchmodSync, fstatSync, mkdirSync, openSync, writeSync } from "node:fs";
import { dirname } from "node:path";
import type { JsonObject } from "../json/record";
import { jsonLine } from "../json/json-line";
import { probeReceipt } from "./probe-session";

/** The version of a hook log's lines, which each has in `toolpact_log`. */
const LOG_VERSION = 1;

/**
 * Adds an event to a hook log that only its user can read, and that `pairs`, `timeline` and `decide` read. One write to
 * an appending file can't mix with another's. Use it as a guard's `onEvent`. A session that `doctor` started is left out.
 */
export function appendEvent(file: string, event: JsonObject): void {
  if (probeReceipt()) return;
  const line = Buffer.from(jsonLine({ ...event, timestamp: new Date().toISOString(), toolpact_log: LOG_VERSION }));
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  // Not blocking, since a pipe that nobody reads would hold up the tool call.
  const fd = openSync(file, constants.O_WRONLY | constants.O_APPEND | constants.O_CREAT | constants.O_NONBLOCK, 0o600);
  try {
    const stats = fstatSync(fd);
    if (stats.isFile() && stats.mode & 0o077) fchmodSync(fd, 0o600);
    if (writeSync(fd, line) < line.length) throw new Error("only a part of it could be written");
  } finally {
    closeSync(fd);
  }
}
