import { own } from "../../json/record";
import { shown } from "../../json/schema";
import type { ToolCall } from "../../mapping/tool-mapping";
import { causeOf } from "../../text/cause";
import { InputError } from "../../text/input-error";
import { TimeLimit } from "../harness/time-limit";
import type { Host, HostResult, HostSession, ListedTool } from "./host";
import { inScratchFolder } from "./scratch-folder";

/** The time that a host may take to start, or to answer. */
export const DEFAULT_HOST_TIMEOUT_MS = 30_000;

/** Starts, asks and closes a host, each within a time limit. */
export class HostRunner {
  private listed?: Promise<ListedTool[]>;
  private readonly callLimit: TimeLimit;

  /** @param label - What errors call the host. */
  constructor(
    private readonly host: Host,
    readonly label: string,
    private readonly timeoutMs = DEFAULT_HOST_TIMEOUT_MS,
  ) {
    this.callLimit = new TimeLimit(timeoutMs);
  }

  /** The host's tools, asked for once. Throws an `InputError` if the host can't be used. */
  tools(): Promise<ListedTool[]> {
    this.listed ??= inScratchFolder({}, (folder) => this.inSession(folder, (session) => this.list(session))).catch(
      (error: unknown) => {
        throw new InputError(this.label, `failed while starting: ${causeOf(error)}`, { cause: error });
      },
    );
    return this.listed;
  }

  /** Runs the calls of one translation in order, and joins their results. Throws if the host hangs or breaks. */
  run(folder: string, calls: readonly ToolCall[]): Promise<HostResult> {
    return this.withCalls(folder, async (run) => {
      const results: HostResult[] = [];
      for (const call of calls) results.push(await run(call));
      return {
        content: results.map(({ content }) => content).join("\n"),
        isError: results.some(({ isError }) => isError),
        refused: results.some(({ refused }) => refused),
        durationMs: results.reduce((sum, { durationMs = 0 }) => sum + durationMs, 0),
      };
    });
  }

  /** Starts the host for some work that makes calls. A call throws if the host hangs or breaks. */
  withCalls<T>(folder: string, work: (run: (call: ToolCall) => Promise<HostResult>) => Promise<T>): Promise<T> {
    return this.inSession(folder, (session) => work((call) => this.call(session, call)));
  }

  private async inSession<T>(folder: string, work: (session: HostSession) => Promise<T>): Promise<T> {
    const session = await within(this.timeoutMs, this.host(folder));
    try {
      return await work(session);
    } finally {
      await within(this.timeoutMs, session.close?.());
    }
  }

  private async list(session: HostSession): Promise<ListedTool[]> {
    const tools = await within(this.timeoutMs, session.listTools());
    if (!Array.isArray(tools) || tools.some((tool) => typeof own(tool, "name") !== "string"))
      throw new Error(`expected a list of tools with names, got ${shown(tools)}`);
    if (tools.length === 0) throw new Error("it has no tools");
    return tools;
  }

  private async call(session: HostSession, call: ToolCall): Promise<HostResult> {
    const started = performance.now();
    const result = await within(this.callLimit.of(0), session.call(call), () => this.callLimit.exceeded(0));
    if (typeof own(result, "content") !== "string")
      throw new Error(`expected a result whose content is text, got ${shown(result)}`);
    return { ...result, durationMs: result.durationMs ?? performance.now() - started };
  }
}

async function within<T>(ms: number, work: T | Promise<T>, onHang?: () => void): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  const hang = new Promise<never>((_, reject) => {
    timer = setTimeout(() => {
      onHang?.();
      reject(new Error(`no answer within ${ms} ms (see --host-timeout)`));
    }, ms);
  });
  try {
    return await Promise.race([work, hang]);
  } finally {
    clearTimeout(timer);
  }
}
