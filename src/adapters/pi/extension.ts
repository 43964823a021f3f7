import { createBridge, describeCli } from "../../bridge/index";
import type { Bridge, BridgeEvent, BridgeOptions, CliModel } from "../../bridge/index";
import { InputError } from "../../index";
import type { Environment } from "../session-settings";
import { messageStream } from "./message-stream";
import { piModels } from "./models";
import { mayNeedModels } from "./needs-models";
import type { PiApi, PiContext, PiHandlers, PiModel, PiStreamOptions } from "./pi-api";
import { PiGuard } from "./pi-guard";
import { HOST } from "./pi-session-calls";
import { billingWarning, statusOf } from "./status";
import { turnRequestOf } from "./turn-request";

const PROVIDER = "toolpact";

/** The pi extension: it judges and logs every tool call, and adds the provider `toolpact`. */
export default async function toolpactExtension(pi: PiApi): Promise<void> {
  const guard = new PiGuard();
  let bridge: Bridge | undefined;
  let described: Promise<void> | undefined;
  let unsaidWarning: string | undefined;

  // Settings are read inside a turn, so that a bad one fails that turn, with its reason, and lets no call through.
  async function* turn(model: PiModel, context: PiContext, options: PiStreamOptions): AsyncGenerator<BridgeEvent> {
    const session = guard.callsOf({ cwd: process.cwd(), hasUI: false });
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
    await (described ??= describe());
    if (unsaidWarning) session.display.tell(unsaidWarning, "warning");
    unsaidWarning = undefined;
    for await (const event of bridge.turn(await turnRequestOf(model, context, options))) {
      await session.onBridgeEvent(event);
      yield event;
    }
  }

  function offer(models: readonly CliModel[]): void {
    pi.registerProvider(PROVIDER, {
      // pi requires these two of every provider. Neither is used: the CLI logs in by itself.
      baseUrl: "claude-code-cli",
      apiKey: "unused",
      api: "toolpact",
      models: piModels(models),
      streamSimple: (model: PiModel, context: PiContext, options: PiStreamOptions = {}) =>
        messageStream(model, turn(model, context, options)),
    });
  }

  async function describe(): Promise<void> {
    // Where the CLI can't be asked, the first turn says why.
    const cli = await describeCli().catch(() => undefined);
    if (!cli) return;
    offer(cli.models);
    unsaidWarning = billingWarning(cli.login);
  }

  for (const [name, handler] of Object.entries(guard.handlers)) pi.on(name as keyof PiHandlers, handler as never);
  pi.on("session_shutdown", async () => {
    await bridge?.close();
    bridge = undefined;
  });
  pi.registerCommand?.("toolpact", {
    description: "Show the Claude Code CLI's version, the kind of login, and the policy",
    async handler(_, session) {
      const { display, calls } = guard.callsOf(session);
      display.tell(await statusOf(calls), "info");
    },
  });

  // A program that embeds the extension may not wait for it, so the provider is there before the CLI has answered.
  offer([]);
  if (mayNeedModels(PROVIDER, process.argv.slice(2))) await (described = describe());
}

function cliSettings(env: Environment): Partial<BridgeOptions> {
  const silenceMs = env.TOOLPACT_SILENCE_MS ? Number(env.TOOLPACT_SILENCE_MS) : undefined;
  if (silenceMs !== undefined && !(silenceMs > 0 && silenceMs < 2 ** 31))
    throw new InputError("TOOLPACT_SILENCE_MS", "must be a number of milliseconds");
  return { silenceMs, mcpConfig: env.TOOLPACT_MCP_CONFIG || undefined };
}
