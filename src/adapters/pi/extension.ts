import { createBridge, describeCli } from "../../bridge/index";
import type { Bridge, BridgeEvent, BridgeOptions, CliModel } from "../../bridge/index";
import { InputError } from "../../index";
import type { Environment } from "../environment";
import { messageStream } from "./message-stream";
import { piModels } from "./models";
import type { PiApi, PiContext, PiModel, PiSession, PiStreamOptions } from "./pi-api";
import { HOST, PiSessionCalls } from "./pi-session-calls";
import { billingWarning, statusOf } from "./status";
import { turnRequestOf } from "./turn-request";

/** The pi extension: it judges and logs every tool call, and adds the provider `toolpact`. */
export default async function toolpactExtension(pi: PiApi): Promise<void> {
  let current: PiSessionCalls | undefined;
  let bridge: Bridge | undefined;
  let unsaidWarning: string | undefined;

  // A program that embeds pi may send no `session_start`.
  function callsOf(session: PiSession): PiSessionCalls {
    current ??= new PiSessionCalls(process.env, session);
    return current;
  }

  // Settings are read inside a turn, so that a bad one fails that turn, with its reason, and lets no call through.
  async function* turn(model: PiModel, context: PiContext, options: PiStreamOptions): AsyncGenerator<BridgeEvent> {
    const session = callsOf({ cwd: process.cwd(), hasUI: false });
    const settings = { toolpact: await session.calls.toolpact(), ...cliSettings(process.env) };
    const { approve } = session;
    bridge ??= createBridge({
      host: HOST,
      cwd: session.calls.cwd,
      ask: approve && (({ tool_name, input }, decision) => approve({ name: tool_name, input }, decision)),
      onNotice: (notice) => session.display.showNotice(notice),
      ...settings,
    });
    session.signal = options.signal;
    if (unsaidWarning) session.display.tell(unsaidWarning, "warning");
    unsaidWarning = undefined;
    for await (const event of bridge.turn(await turnRequestOf(model, context, options))) {
      await session.onBridgeEvent(event);
      yield event;
    }
  }

  function offer(models: readonly CliModel[]): void {
    pi.registerProvider("toolpact", {
      // pi requires these two of every provider. Neither is used: the CLI logs in by itself.
      baseUrl: "claude-code-cli",
      apiKey: "unused",
      api: "toolpact",
      models: piModels(models),
      streamSimple: (model: PiModel, context: PiContext, options: PiStreamOptions = {}) =>
        messageStream(model, turn(model, context, options)),
    });
  }

  pi.on("session_start", (_, session) => {
    current = new PiSessionCalls(process.env, session);
  });
  pi.on("agent_start", (_, session) => callsOf(session).warnOfPolicy());
  pi.on("tool_execution_start", (event, session) => callsOf(session).onStart(event));
  pi.on("tool_call", (event, session) => callsOf(session).onCall(event, session.signal));
  pi.on("tool_execution_end", (event, session) => callsOf(session).onEnd(event));
  pi.on("agent_end", () => current?.onStop());
  pi.on("session_shutdown", async () => {
    await bridge?.close();
    bridge = undefined;
  });
  pi.registerCommand?.("toolpact", {
    description: "Show the Claude Code CLI's version, the kind of login, and the policy",
    async handler(_, session) {
      const { display, calls } = callsOf(session);
      display.tell(await statusOf(calls, process.env), "info");
    },
  });

  // A program that embeds the extension may not wait for it, so the provider is there before the CLI has answered.
  offer([]);
  // Where the CLI can't be asked, the first turn says why. A user of another provider has no need of it.
  const cli = await describeCli().catch(() => undefined);
  if (!cli) return;
  offer(cli.models);
  unsaidWarning = billingWarning(cli.login);
}

function cliSettings(env: Environment): Partial<BridgeOptions> {
  const silenceMs = env.TOOLPACT_SILENCE_MS ? Number(env.TOOLPACT_SILENCE_MS) : undefined;
  if (silenceMs !== undefined && !(silenceMs > 0 && silenceMs < 2 ** 31))
    throw new InputError("TOOLPACT_SILENCE_MS", "must be a number of milliseconds");
  return { silenceMs, mcpConfig: env.TOOLPACT_MCP_CONFIG || undefined };
}
