import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import type { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { lineSplitter } from "../io/line-splitter";
import { own, type JsonObject } from "../json/record";
import { causeOf, codeOf } from "../text/cause";
import { killGroup, OWN_GROUP } from "../io/process-group";
import { programSpawner } from "../io/spawn-program";
import type { Launch } from "./cli-launch";
import { DebugLog } from "./debug-log";
import { garbled, parseObject } from "./event-bridge";

const GRACE_MS = 1000;
/** Node fires a longer timer at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** One run of the CLI: lines in, lines out, and nothing left behind. */
export class CliProcess {
  /** Why it can say no more. */
  failure?: string;
  /** Resolves when the process is gone. */
  readonly ended: Promise<void>;
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly folder = mkdtempSync(join(tmpdir(), "toolpact-"));
  private readonly log?: DebugLog;
  /** Who waits for the answer to each of the bridge's own requests, by its id. */
  private readonly requests = new Map<unknown, { resolve(answer: unknown): void; reject(error: Error): void }>();
  private queue: JsonObject[] = [];
  private taken = 0;
  private wake?: () => void;
  private killed = false;

  /** `intercept` sees each line at once, even between turns, and says whether it has dealt with it. */
  constructor({ executable, args, cwd, env, files }: Launch, intercept: (line: JsonObject) => boolean) {
    try {
      const fileArgs = Object.entries(files).flatMap(([flag, [name, content]]) => {
        writeFileSync(join(this.folder, name), content, { mode: 0o600 });
        return [flag, join(this.folder, name)];
      });
      this.log = DebugLog.start(env.TOOLPACT_DEBUG, executable, [...args, ...fileArgs]);
      const spawn = programSpawner();
      this.child = spawn(executable, [...args, ...fileArgs], { cwd, env, ...OWN_GROUP });
    } catch (error) {
      this.removeFiles();
      throw error;
    }
    let stderr = "";
    const onLine = (text: string) => {
      if (this.failure) return;
      const line = parseObject(text);
      if (!line) return this.stop(garbled(text), "The CLI printed a line that is not JSON.");
      this.log?.line("received", line);
      if (!this.takeAnswer(line) && !intercept(line)) this.queue.push(line);
      this.wake?.();
    };
    this.child.stdout.on("data", lineSplitter(onLine));
    this.child.stderr.setEncoding("utf8").on("data", (text: string) => {
      stderr = (stderr + text).slice(-1000);
    });
    this.child.stdin.on("error", () => {});
    this.child.on("error", (error) => {
      this.stop(`The Claude Code CLI (${executable}) could not be started: ${whyNotStarted(error, cwd)}`);
    });
    // When the CLI exits, its children are ended too, or they would hold its pipes open.
    this.child.on("exit", this.kill);
    this.ended = new Promise((resolve) =>
      this.child.on("close", (code, signal) => {
        const ending = `The Claude Code CLI ended early, with ${signal ?? `exit code ${code}`}.`;
        this.stop(`${ending} ${stderr.trim()}`.trim(), ending);
        this.kill();
        resolve();
      }),
    );
    process.on("exit", this.kill);
  }

  write(line: string): void {
    this.log?.line("sent", parseObject(line));
    this.child.stdin.write(line);
  }

  send(message: JsonObject): void {
    this.write(JSON.stringify(message) + "\n");
  }

  /** The answer to a control request, or undefined if the CLI refuses it. Throws if the CLI ends or takes too long. */
  async request(request: JsonObject, timeoutMs: number): Promise<unknown> {
    if (this.failure) throw new Error(this.failure);
    const id = crypto.randomUUID();
    const answer = new Promise((resolve, reject) => this.requests.set(id, { resolve, reject }));
    const late = `The Claude Code CLI gave no answer in ${timeoutMs / 1000} s.`;
    const timer = setTimeout(() => this.requests.get(id)?.reject(new Error(late)), timeoutMs);
    this.send({ type: "control_request", request_id: id, request });
    return answer.finally(() => clearTimeout(timer));
  }

  private takeAnswer({ type, response }: JsonObject): boolean {
    if (type !== "control_response") return false;
    const id = own(response, "request_id");
    this.requests.get(id)?.resolve(own(response, "response"));
    return this.requests.delete(id);
  }

  /**
   * The next line. Throws once the process has failed and all that it said before has been read.
   *
   * @param waitMs - A wait that the CLI has declared. Silence counts from its end.
   */
  async next(silenceMs: number, waitMs = 0): Promise<JsonObject> {
    while (this.taken === this.queue.length) {
      if (this.failure) throw new Error(this.failure);
      this.queue = [];
      this.taken = 0;
      const timer = setTimeout(
        () => this.stop(`The Claude Code CLI was silent for ${silenceMs / 1000} s, and was stopped.`),
        Math.min(waitMs + silenceMs, LONGEST_TIMER_MS),
      );
      await new Promise<void>((resolve) => {
        this.wake = resolve;
      });
      clearTimeout(timer);
    }
    return this.queue[this.taken++]!;
  }

  /** While it is idle, the process does not keep the host's from exiting. */
  keepHostAlive(keep: boolean): void {
    const { child } = this;
    for (const handle of [child, child.stdin, child.stdout, child.stderr] as Partial<Pick<Socket, "ref" | "unref">>[])
      handle[keep ? "ref" : "unref"]?.();
  }

  /** The CLI reads its files once, as it starts. */
  removeFiles(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }

  /**
   * Ends it by a signal: with its stdin closed, it would answer its open calls with errors, and ask the model again.
   * SIGTERM comes first, so that it removes its own files.
   *
   * @param logged - The reason for the debug log, where `why` quotes the CLI.
   */
  stop(why: string, logged = why): void {
    this.keepHostAlive(true);
    this.removeFiles();
    this.wake?.();
    if (this.failure) return;
    this.failure = why;
    this.log?.note({ stop: logged });
    for (const { reject } of this.requests.values()) reject(new Error(why));
    if (this.killed) return;
    killGroup(this.child, "SIGTERM");
    setTimeout(this.kill, GRACE_MS).unref();
  }

  private readonly kill = (): void => {
    if (!this.killed) killGroup(this.child);
    this.killed = true;
    this.removeFiles();
    process.off("exit", this.kill);
  };
}

/** Node reports a missing program and a missing working folder with the same code. */
function whyNotStarted(error: unknown, cwd: string): string {
  if (codeOf(error) !== "ENOENT") return causeOf(error);
  if (!existsSync(cwd)) return `there is no folder ${cwd}`;
  return "it was not found. Install it, or set TOOLPACT_CLAUDE to its path.";
}
