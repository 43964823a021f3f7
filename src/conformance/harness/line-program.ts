import { spawn, type ChildProcessWithoutNullStreams } from "node:child_process";
import { lineSplitter } from "../../io/line-splitter";
import { killGroup, OWN_GROUP } from "../../io/process-group";
import { jsonLine } from "../../json/json-line";
import type { JsonObject } from "../../json/record";
import { causeOf } from "../../text/cause";
import { printableLines } from "../../text/printable";

const STACK_FRAME = /^\s+at /;

/** A program and its arguments, or a shell command. */
export type Launch = { file: string; args: string[] } | { command: string };

/** Where a program runs, and who hears from it. */
export interface ProgramOptions {
  cwd?: string;
  /** Keeps the program's stderr for the words of its end, and does not pass it on. */
  isQuiet?: boolean;
  onLine(line: string): void;
  /** Gets how it ended, such as `exited with code 3: out of ink`. */
  onEnd(how: string): void;
}

/** A running program that takes and gives lines. Nothing that it starts outlives it. */
export class LineProgram {
  alive = true;
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly ended: Promise<void>;
  private lastError = "";
  private isStopping = false;

  constructor(launch: Launch, { cwd, isQuiet, onLine, onEnd }: ProgramOptions) {
    this.child =
      "command" in launch
        ? spawn(launch.command, { shell: true, cwd, ...OWN_GROUP })
        : spawn(launch.file, launch.args, { cwd, ...OWN_GROUP });
    this.child.stdout.on("data", lineSplitter(onLine));
    this.child.stderr.setEncoding("utf8").on("data", (text: string) => {
      this.lastError = (this.lastError + text).slice(-1500);
      if (!isQuiet) process.stderr.write(printableLines(text));
    });
    this.child.stdin.on("error", () => {});
    // SIGTERM ends a shell at once, while the program that it started may still be tidying up.
    this.child.on("exit", () => this.isStopping || this.kill());
    this.ended = new Promise((resolve) => {
      const end = (how: string) => {
        this.kill();
        onEnd(how);
        resolve();
      };
      this.child.on("error", (error) => end(`could not start: ${causeOf(error)}`));
      this.child.on("close", (code, signal) => {
        const lines = this.lastError.split("\n").filter((line) => line.trim() !== "");
        const said = isQuiet ? lines.filter((line) => !STACK_FRAME.test(line)).join("\n") : lines.at(-1);
        end(`exited with ${signal ?? `code ${code}`}${said ? `: ${said}` : ""}`);
      });
    });
    process.on("exit", this.kill);
  }

  write(message: JsonObject): void {
    this.child.stdin.write(jsonLine(message));
  }

  /** Closes its stdin, and gives whether it then ended in time. */
  endInput(waitMs: number): Promise<boolean> {
    this.child.stdin.end();
    return this.endsWithin(waitMs);
  }

  /** Sends SIGTERM, and kills what is left after the time. */
  async terminate(waitMs: number): Promise<void> {
    if (!this.alive) return;
    this.isStopping = true;
    killGroup(this.child, "SIGTERM");
    await this.endsWithin(waitMs);
    this.kill();
  }

  readonly kill = (): void => {
    if (!this.alive) return;
    this.alive = false;
    process.off("exit", this.kill);
    this.child.stdin.end();
    killGroup(this.child);
  };

  private endsWithin(ms: number): Promise<boolean> {
    return new Promise((resolve) => {
      const timer = setTimeout(() => resolve(false), ms);
      void this.ended.then(() => {
        clearTimeout(timer);
        resolve(true);
      });
    });
  }
}
