import { spawn, type ChildProcessWithoutNullStreams } from "node:child_process";
import { lineSplitter } from "../../io/line-splitter";
import { isTooDeep, TOO_DEEP } from "../../json/limits";
import { own, type JsonObject } from "../../json/record";
import { schemaFault, shown } from "../../json/schema";
import { killGroup, OWN_GROUP } from "../../io/process-group";
import { causeOf } from "../../text/cause";
import { jsonLine, printableLines } from "../../text/printable";
import type { Reply } from "./protocol";

/** A program and its arguments, or a shell command. */
export type Launch = { file: string; args: string[] } | { command: string };

/** What came of one request. */
export interface Exchange {
  /** Absent if the time ran out. */
  reply?: Reply;
  /** Describes the first line on stdout that was no reply. */
  noise?: string;
}

/** One running program that answers requests, one at a time. */
export class Peer {
  alive = true;
  private readonly child: ChildProcessWithoutNullStreams;
  private id = 0;
  private noise?: string;
  private lastError = "";
  private settle?: (reply?: Reply) => void;

  constructor(launch: Launch) {
    this.child =
      "command" in launch
        ? spawn(launch.command, { shell: true, ...OWN_GROUP })
        : spawn(launch.file, launch.args, OWN_GROUP);
    this.child.stdout.on(
      "data",
      lineSplitter((line) => this.receive(line)),
    );
    this.child.stderr.setEncoding("utf8").on("data", (text: string) => {
      this.lastError = (this.lastError + text).slice(-500);
      process.stderr.write(printableLines(text));
    });
    this.child.stdin.on("error", () => {});
    this.child.on("error", (error) => this.end(`could not start: ${causeOf(error)}`));
    this.child.on("exit", () => this.kill());
    this.child.on("close", (code, signal) => {
      const said = this.lastError.trim().split("\n").at(-1);
      this.end(`exited with ${signal ?? `code ${code}`}${said ? `: ${said}` : ""}`);
    });
    process.on("exit", this.kill);
  }

  send(request: JsonObject, timeoutMs: number): Promise<Exchange> {
    return new Promise((resolve) => {
      const timer = setTimeout(() => this.settle?.(), timeoutMs);
      this.settle = (reply) => {
        clearTimeout(timer);
        resolve({ reply, noise: this.noise });
        this.settle = undefined;
        this.noise = undefined;
        if (!reply) this.kill();
      };
      this.id += 1;
      this.child.stdin.write(jsonLine({ id: this.id, ...request }));
    });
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
    this.settle?.({ error, stopped: true });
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
    if (!isReply || line.slice(0, start).trim() !== "")
      this.noise ??= `printed to stdout: ${shown(isReply ? line.slice(0, start) : line, 80)}`;
    if (!isReply) return;
    const problem = isTooDeep(message) ? TOO_DEEP : schemaFault(require("#validators/reply"), message)?.problem;
    this.settle?.(problem ? { error: `sent a reply that is not valid: ${problem}` } : (message as Reply));
  }
}
