import { isTooDeep, TOO_DEEP } from "../../json/limits";
import { own, type JsonObject } from "../../json/record";
import { schemaFault, shown } from "../../json/schema";
import { LineProgram, type Launch } from "./line-program";
import type { Reply } from "./protocol";

/** What came of one request. */
export interface Exchange {
  /** Absent if the time ran out. */
  reply?: Reply;
  /** Describes the first line on stdout that was no reply. */
  noise?: string;
}

/** One running program that answers requests, one at a time. */
export class Peer {
  private readonly program: LineProgram;
  private id = 0;
  private noise?: string;
  private ending?: Reply;
  private settle?: (reply?: Reply) => void;

  constructor(launch: Launch) {
    this.program = new LineProgram(launch, { onLine: (line) => this.receive(line), onEnd: (how) => this.end(how) });
  }

  get alive(): boolean {
    return this.program.alive;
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
      this.program.write({ id: this.id, ...request });
    });
  }

  kill(): void {
    this.program.kill();
  }

  private end(error: string): void {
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
    if (!isReply || line.slice(0, start).trim() !== "")
      this.noise ??= `printed to stdout: ${shown(isReply ? line.slice(0, start) : line, 80)}`;
    if (!isReply) return;
    const problem = isTooDeep(message) ? TOO_DEEP : schemaFault(require("#validators/reply"), message)?.problem;
    this.settle?.(problem ? { error: `sent a reply that is not valid: ${problem}` } : (message as Reply));
  }
}
