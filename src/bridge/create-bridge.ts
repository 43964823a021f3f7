import { instanceOf } from "../container/instance-options";
import { MCP_PREFIX } from "../conversation/mcp-name";
import type { GuardOptions } from "../guard/guard";
import { repairHistory } from "../repair/check-history";
import { createGuard } from "../sources/guard-on-disk";
import { causeOf } from "../text/cause";
import type { BridgeEvent } from "./bridge-event";
import type { ClaudeMessage } from "./claude-content";
import { launchOf } from "./cli-launch";
import { continuationOf, seenAfter, type Seen } from "./continuation";
import { lengthOnFile } from "./history-file";
import { withClaudeResults } from "./host-results";
import { OfferedTools } from "./offered-tools";
import type { BridgeOptions, TurnRequest } from "./options";
import { replayHistory } from "./replay";
import { Session, type SessionParts } from "./session";
import { isTooOldForUserSettings } from "./user-settings";

/** The Claude Code CLI as a model for a host. */
export interface Bridge {
  /**
   * Runs one turn. It ends with `done`, which holds an answer or calls, or with `error`; it never throws.
   * The next turn's messages bring the calls' results.
   */
  turn(request: TurnRequest): AsyncIterable<BridgeEvent>;
  /** Ends the CLI's process, and resolves when it is gone. A later turn starts a new one. */
  close(): Promise<void>;
}

/** The tools of one turn. */
type Setup = Pick<SessionParts, "tools" | "context">;

const DEFAULT_SILENCE_MS = 300_000;
const ABORTED = "The turn was aborted.";

/**
 * Makes a bridge. It starts the user's own CLI at the first turn, and never touches its credentials.
 *
 * @throws {@link toolpact!InputError | InputError} if a plugin can't be used, or none maps the host.
 */
export function createBridge(options: BridgeOptions): Bridge {
  const { cwd = process.cwd(), silenceMs = DEFAULT_SILENCE_MS } = options;
  const toolpact = instanceOf(options);
  const mapping = toolpact.mapping(options.host);
  const { host, project, ask } = options;
  const approve: GuardOptions["approve"] =
    ask &&
    (async ({ name, input }, decision) => Boolean(await ask({ tool_name: name, input, cwd, project }, decision)));
  const guardOf = (speaks: GuardOptions["speaks"]) => createGuard({ toolpact, host, speaks, cwd, project, approve });
  const guards = { host: guardOf("host"), claude: guardOf("claude") };
  const sessions = new Set<Session>();
  let idle: { session: Session; seen: Seen } | undefined;
  let readsUserSettings = true;
  // This variable sets the default in Claude Code too.
  const timeoutMs = Number((options.env ?? process.env).BASH_DEFAULT_TIMEOUT_MS);

  function setupOf({ tools: hostTools = [] }: TurnRequest): Setup {
    const context = { cwd, hostTools: hostTools.map(({ name }) => name) };
    return { context, tools: new OfferedTools(mapping, hostTools, context, timeoutMs > 0 ? timeoutMs : undefined) };
  }

  function start(request: TurnRequest, { tools, context }: Setup): { session: Session; open: ClaudeMessage[] } {
    // Another model's ids may be ones that Claude's API rejects.
    const history = repairHistory(replayHistory(request.messages, tools.mapping, context), {
      format: "anthropic",
    }).messages;
    if (history.at(-1)?.role !== "user")
      throw new Error("There is nothing to answer: the history must end with a prompt or a result.");
    const finished = lengthOnFile(history);
    const launch = launchOf(
      { ...options, cwd, readsUserSettings },
      request,
      [MCP_PREFIX + tools.server],
      history.slice(0, finished),
    );
    const session = new Session(launch, {
      tools,
      context,
      silenceMs,
      onNotice: options.onNotice,
      guards,
    });
    sessions.add(session);
    void session.process.ended.then(() => sessions.delete(session));
    return { session, open: history.slice(finished) };
  }

  /** The idle process if the history follows it, else a new one; and the messages that it has yet to get. */
  function sessionFor(
    request: TurnRequest,
    settings: string,
    setup: Setup,
  ): { session: Session; open: ClaudeMessage[] } {
    const { session, seen } = idle ?? {};
    idle = undefined;
    const next = session && !session.process.failure && continuationOf(seen!, settings, request.messages);
    if (!next) {
      session?.process.stop("The history has changed.");
      return start(request, setup);
    }
    session.process.keepHostAlive(true);
    if ("results" in next) for (const [id, result] of next.results) session.resolve(id, result);
    return { session, open: "prompt" in next ? [next.prompt] : [] };
  }

  async function* turn(request: TurnRequest): AsyncGenerator<BridgeEvent> {
    const { signal, systemPrompt, tools, model, thinking } = request;
    let busy: Session | undefined;
    const abort = () => (busy ?? idle?.session)?.process.stop(ABORTED);
    signal?.addEventListener("abort", abort);
    try {
      if (signal?.aborted) throw abort();
      const setup = setupOf(request);
      const messages = withClaudeResults(request.messages, setup.tools.mapping, cwd);
      const settings = JSON.stringify([
        systemPrompt,
        tools?.map(({ name, description, parameters }) => [name, description, parameters]),
        model,
        thinking,
      ]);
      const { session, open } = sessionFor({ ...request, messages }, settings, setup);
      busy = session;
      await session.send(open);
      for await (const event of session.read()) {
        signal?.throwIfAborted();
        if (event.type === "done") {
          // Another turn may have run beside this one.
          idle?.session.process.stop("The history has changed.");
          idle = { session, seen: seenAfter(settings, messages, event.message!) };
          session.process.keepHostAlive(false);
          busy = undefined;
        }
        yield event;
      }
    } catch (error) {
      busy?.process.stop("The turn failed.");
      await busy?.process.ended;
      if (readsUserSettings && isTooOldForUserSettings(causeOf(error))) {
        readsUserSettings = false;
        return yield* turn(request);
      }
      yield signal?.aborted
        ? { type: "error", reason: "aborted", message: ABORTED }
        : { type: "error", reason: "error", message: causeOf(error) };
    } finally {
      signal?.removeEventListener("abort", abort);
      busy?.process.stop("The turn was left unfinished.");
    }
  }

  return {
    turn,
    async close() {
      idle = undefined;
      const processes = [...sessions].map((session) => session.process);
      for (const running of processes) running.stop("The bridge was closed.");
      await Promise.all(processes.map(({ ended }) => ended));
    },
  };
}
