import { spawn, type ChildProcessWithoutNullStreams } from "node:child_process";
import { lineSplitter } from "../../io/line-splitter";
import { isTooDeep, TOO_DEEP } from "../../json/limits";
import { isRecord, own, type JsonObject } from "../../json/record";
import { schemaFault, shown } from "../../json/schema";
import { killGroup, OWN_GROUP } from "../../io/process-group";
import { causeOf } from "../../text/cause";
import { jsonLine } from "../../json/json-line";
import { printableLines } from "../../text/printable";
import type { Reply } from "./protocol";

const STACK_FRAME = /^\s+at /;

/** A program and its arguments, or a shell command. */
export type Launch = { file: string; args: string[] } | { command: string };

/** What came of one request. */
export interface Exchange {
  /** Absent if the time ran out. */
  reply?: Reply;
  /** Describes the first line on stdout that was no reply. */
  noise?: string;
}

/** How to run a program that speaks another protocol of JSON lines than the suite's. */
export interface PeerOptions {
  cwd?: string;
  /** Keeps the program's stderr for the error of its exit, and does not pass it on. */
  isQuiet?: boolean;
  /** Sees each message, and gives the reply if this message is it. `isAwaited`: it has the last request's id. */
  read?(message: JsonObject, isAwaited: boolean): Reply | undefined;
}

/** One running program that answers requests, one at a time. */
export class Peer {
  alive = true;
  private readonly child: ChildProcessWithoutNullStreams;
  private id = 0;
  private noise?: string;
  private lastError = "";
  private ending?: Reply;
  private settle?: (reply?: Reply) => void;

  constructor(
    launch: Launch,
    private readonly options: PeerOptions = {},
  ) {
    const { cwd, isQuiet } = options;
    this.child =
      "command" in launch
        ? spawn(launch.command, { shell: true, cwd, ...OWN_GROUP })
        : spawn(launch.file, launch.args, { cwd, ...OWN_GROUP });
    this.child.stdout.on(
      "data",
      lineSplitter((line) => this.receive(line)),
    );
    this.child.stderr.setEncoding("utf8").on("data", (text: string) => {
      this.lastError = (this.lastError + text).slice(-1500);
      if (!isQuiet) process.stderr.write(printableLines(text));
    });
    this.child.stdin.on("error", () => {});
    this.child.on("error", (error) => this.end(`could not start: ${causeOf(error)}`));
    this.child.on("exit", () => this.kill());
    this.child.on("close", (code, signal) => {
      const lines = this.lastError.split("\n").filter((line) => line.trim() !== "");
      const said = isQuiet ? lines.filter((line) => !STACK_FRAME.test(line)).join("\n") : lines.at(-1);
      this.end(`exited with ${signal ?? `code ${code}`}${said ? `: ${said}` : ""}`);
    });
    process.on("exit", this.kill);
  }

  /** Without a time limit, it waits until the program answers, exits or is killed. */
  send(request: JsonObject, timeoutMs = Infinity): Promise<Exchange> {
    if (this.ending) return Promise.resolve({ reply: this.ending });
    return new Promise((resolve) => {
      const timer = timeoutMs === Infinity ? undefined : setTimeout(() => this.settle?.(), timeoutMs);
      this.settle = (reply) => {
        clearTimeout(timer);
        resolve({ reply, noise: this.noise });
        this.settle = undefined;
        this.noise = undefined;
        if (!reply) this.kill();
      };
      this.id += 1;
      this.write({ id: this.id, ...request });
    });
  }

  /** Sends a message that gets no answer. */
  write(message: JsonObject): void {
    this.child.stdin.write(jsonLine(message));
  }

  readonly kill = (): void => {
    if (!this.alive) return;
    this.alive = false;
    process.off("exit", this.kill);
    this.child.stdin.end();
    killGroup(this.child);
  };

  private end(error: string): void {
    this.kill();
    this.ending = { error, stopped: true };
    this.settle?.(this.ending);
  }

  private receive(line: string): void {
    const start = Math.max(0, line.indexOf("{"));
    let message: unknown;
    try {
      message = JSON.parse(line.slice(start));
    } catch {
      // Reported as noise below.
    }
    const isReply = own(message, "id") === this.id;
    if (this.options.read) {
      const reply = isRecord(message) && !isTooDeep(message) && this.options.read(message, isReply);
      if (reply) this.settle?.(reply);
      return;
    }
    if (!isReply || line.slice(0, start).trim() !== "")
      this.noise ??= `printed to stdout: ${shown(isReply ? line.slice(0, start) : line, 80)}`;
    if (!isReply) return;
    const problem = isTooDeep(message) ? TOO_DEEP : schemaFault(require("#validators/reply"), message)?.problem;
    this.settle?.(problem ? { error: `sent a reply that is not valid: ${problem}` } : (message as Reply));
  }
}
