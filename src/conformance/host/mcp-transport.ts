import type { JSONRPCMessage, Transport } from "#mcp-client";
import { isTooDeep } from "../../json/limits";
import { isRecord } from "../../json/record";
import { LineProgram } from "../harness/line-program";

/** How a server is started and ended. The sessions of one run share it. */
export interface ServerCommand {
  command: string;
  /** The time that it gets for each step of its shutdown. */
  graceMs: number;
  /** It did not exit at the end of its input, so later sessions don't wait for that. */
  outlivesInput?: boolean;
}

/**
 * MCP's stdio transport. The client's own takes no shell command, ends only the process that it started, and loses the
 * server's last words.
 */
export class McpTransport implements Transport {
  onmessage?: Transport["onmessage"];
  onclose?: () => void;
  /** How the server ended, once it has. */
  ending?: string;
  // The client knows stdio by these two names, and only there does it take silence for the sign of an older server.
  readonly stderr = null;
  readonly pid = null;
  private program?: LineProgram;
  private closed?: Promise<void>;

  constructor(
    private readonly server: ServerCommand,
    private readonly cwd: string,
  ) {}

  async start(): Promise<void> {
    this.program = new LineProgram(
      { command: this.server.command },
      {
        cwd: this.cwd,
        // The server starts anew for each case, so its greetings on stderr are shown only if it exits.
        isQuiet: true,
        onLine: (line) => this.receive(line),
        onEnd: (how) => {
          if (!this.closed) this.ending = how;
          this.onclose?.();
        },
      },
    );
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.program?.write(message);
  }

  close(): Promise<void> {
    return (this.closed ??= this.shutDown());
  }

  /** The steps of the spec: the end of its input, then SIGTERM, then SIGKILL. */
  private async shutDown(): Promise<void> {
    const { program, server } = this;
    if (!program || (await program.endInput(server.outlivesInput ? 0 : server.graceMs))) return;
    server.outlivesInput = true;
    await program.terminate(server.graceMs);
  }

  private receive(line: string): void {
    let message: unknown;
    try {
      message = JSON.parse(line.slice(Math.max(0, line.indexOf("{"))));
    } catch {
      // Many servers print a greeting to stdout.
    }
    if (isRecord(message) && !isTooDeep(message)) this.onmessage?.(message as JSONRPCMessage);
  }
}
