import type { BridgeEvent } from "../../bridge/bridge-event";
import { createBridge, type Bridge } from "../../bridge/create-bridge";
import type { BridgeOptions } from "../../bridge/options";
import { InputError } from "../../text/input-error";
import type { Environment } from "../extension-settings";
import { messageStream } from "./message-stream";
import type { PiApi, PiContext, PiModel, PiSession, PiStreamOptions } from "./pi-api";
import { HOST, SessionGuard } from "./session-guard";
import { turnRequestOf } from "./turn-request";

const MODELS = ["sonnet", "opus", "haiku"].map((id) => ({
  id,
  name: `Claude ${id} (Claude Code CLI)`,
  reasoning: true,
  input: ["text", "image"],
  cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
  contextWindow: 200_000,
  maxTokens: 32_000,
}));

/** The pi extension: it judges and logs every tool call, and adds the provider `toolpact`. */
export default function toolpactExtension(pi: PiApi): void {
  let current: SessionGuard | undefined;
  let bridge: Bridge | undefined;
  let signal: AbortSignal | undefined;

  // A program that embeds pi may send no `session_start`.
  function guardOf(session: PiSession): SessionGuard {
    current ??= new SessionGuard(process.env, session);
    return current;
  }

  // Settings are read inside a turn, so that a bad one fails that turn, with its reason, and lets no call through.
  async function* turn(model: PiModel, context: PiContext, options: PiStreamOptions): AsyncGenerator<BridgeEvent> {
    const session = guardOf({ cwd: process.cwd(), hasUI: false });
    const settings = { ...(await session.guard.settings()), ...cliSettings(process.env) };
    bridge ??= createBridge({ host: HOST, cwd: session.guard.cwd, ask: session.asker(() => signal), ...settings });
    signal = options.signal;
    for await (const event of bridge.turn(turnRequestOf(model, context, options))) {
      session.onBridgeEvent(event);
      yield event;
    }
  }

  pi.on("session_start", (_, session) => {
    current = new SessionGuard(process.env, session);
  });
  pi.on("agent_start", (_, session) => void guardOf(session));
  pi.on("tool_execution_start", (event, session) => guardOf(session).onStart(event));
  pi.on("tool_call", (event, session) => guardOf(session).onCall(event, session.signal));
  pi.on("tool_execution_end", (event, session) => guardOf(session).onEnd(event));
  pi.on("agent_end", () => current?.onStop());
  pi.on("session_shutdown", async () => {
    await bridge?.close();
    bridge = undefined;
  });
  pi.registerProvider("toolpact", {
    // pi requires these two of every provider. Neither is used: the CLI logs in by itself.
    baseUrl: "claude-code-cli",
    apiKey: "unused",
    api: "toolpact",
    models: MODELS,
    streamSimple: (model: PiModel, context: PiContext, options: PiStreamOptions = {}) =>
      messageStream(model, turn(model, context, options)),
  });
}

function cliSettings(env: Environment): Partial<BridgeOptions> {
  const silenceMs = env.TOOLPACT_SILENCE_MS ? Number(env.TOOLPACT_SILENCE_MS) : undefined;
  if (silenceMs !== undefined && !(silenceMs > 0 && silenceMs < 2 ** 31))
    throw new InputError("TOOLPACT_SILENCE_MS", "must be a number of milliseconds");
  return { silenceMs, mcpConfig: env.TOOLPACT_MCP_CONFIG || undefined };
}
