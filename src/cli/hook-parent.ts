import { spawn, type ChildProcess } from "node:child_process";
import { parseExactly } from "../json/exact-numbers";
import type { JsonObject } from "../json/record";
import { POLICY_IS_LATE, timeLeft } from "./hook-deadline";
import { answerToFailure } from "./hook-failure";
import { STDERR, write } from "./hook-io";
import type { HookFlags } from "./hook-judge";
import type { Answer } from "../sources/hook-verdict";

export const POLICY_HAS_ENDED = "a policy ended the hook before it had decided";

/** Less than a pipe holds, so that a host which reads stderr last can't hold up the reply. */
const MOST_BYTES_RELAYED = 32 * 1024;

/** What the child is told in its argument. The event comes on its stdin. */
export interface ChildTask {
  flags: HookFlags;
  /** The descriptor for its reports. */
  channel: number;
}

/** A line from the child. Only it has the plugins' dialects, so it words their refusals before a policy can hang. */
export interface ChildReport {
  answer?: Answer;
  ifLate?: Answer;
  ifEnded?: Answer;
}

/**
 * Answers an event in a child process. Nothing within a process can end code that waits in a system call, or keep code
 * and its own children from descriptor 1.
 */
export async function judgeInChild(text: string, line: JsonObject, flags: HookFlags): Promise<Answer> {
  const child = startChild(flags);
  let reports = "";
  child.channel.setEncoding("utf8").on("data", (chunk: string) => (reports += chunk));
  relayOutput(child.process);
  // A child that ends before it has read the event is reported below.
  child.process.stdin?.on("error", () => {}).end(text);

  const isLate = await new Promise<boolean>((resolve, reject) => {
    setTimeout(resolve, timeLeft(), true);
    child.process.on("error", reject);
    // The output may stay open in a process that the policy has left running, so only what has come is relayed.
    child.channel.on("error", reject).on("end", () => setImmediate(resolve, false));
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"])
      process.once(signal, () => {
        killAll(child.process);
        resolve(false);
      });
  });
  if (isLate) killAll(child.process);

  const report: ChildReport = Object.assign(
    {},
    ...reports
      .split("\n")
      .slice(0, -1)
      .map((one) => parseExactly(one)),
  );
  return (
    report.answer ??
    (isLate ? report.ifLate : report.ifEnded) ??
    answerToFailure(isLate ? POLICY_IS_LATE : POLICY_HAS_ENDED, { guards: true, line, plugins: [], from: flags.from })
  );
}

function startChild(flags: HookFlags): { process: ChildProcess; channel: NodeJS.ReadableStream } {
  // A shell's `<(…)` names a descriptor, which the child must have under the same number.
  const named = [...(flags.plugin ?? []), ...(flags.policy ?? [])]
    .map((specifier) => Number(/^\/(?:dev|proc\/self)\/fd\/(\d{1,3})$/.exec(specifier)?.[1]))
    .filter((descriptor) => descriptor > STDERR);
  const channel = Math.max(STDERR, ...named) + 1;
  const stdio = Array.from({ length: channel + 1 }, (_, descriptor) => {
    if (named.includes(descriptor)) return descriptor;
    return descriptor <= STDERR || descriptor === channel ? "pipe" : "ignore";
  });
  const task: ChildTask = { flags, channel };
  const args = [...process.execArgv, process.argv[1]!, "hook-child", JSON.stringify(task)];
  // A group of its own lets the child be ended together with what it waits for.
  const child = spawn(process.execPath, args, { stdio, detached: process.platform !== "win32", windowsHide: true });
  return { process: child, channel: child.stdio[channel] as NodeJS.ReadableStream };
}

function relayOutput({ stdout, stderr }: ChildProcess): void {
  let room = MOST_BYTES_RELAYED;
  for (const stream of [stdout, stderr])
    stream?.on("data", (chunk: Buffer) => {
      const part = chunk.subarray(0, room);
      room -= part.length;
      write(STDERR, part);
    });
}

function killAll(child: ChildProcess): void {
  try {
    process.kill(-child.pid!, "SIGKILL");
  } catch {
    // Windows has no groups.
    child.kill("SIGKILL");
  }
}
