import { delimiter } from "node:path";
import type { BridgeEvent } from "../../bridge/bridge-event";
import { createBridge, type Bridge } from "../../bridge/create-bridge";
import type { BridgeOptions } from "../../bridge/options";
import { messageOf } from "../../text/decision-message";
import { loadPlugin } from "../../sources/load-plugin";
import { loadPolicy } from "../../sources/load-policy";
import { InputError } from "../../text/input-error";
import { printable, printableLines, shorten } from "../../text/printable";
import { messageStream } from "./message-stream";
import type { PiApi, PiContext, PiModel, PiSession, PiStreamOptions } from "./pi-api";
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

/** The pi extension: it adds the provider `toolpact`. */
export default function toolpactExtension(pi: PiApi): void {
  let session: PiSession | undefined;
  let bridge: Bridge | undefined;
  let signal: AbortSignal | undefined;

  const ask: BridgeOptions["ask"] = ({ tool_name, input }, decision) => {
    const details = `${shorten(JSON.stringify(input, null, 2), 4000)}\n\n${messageOf(decision)}`;
    return session!.ui.confirm(printable(`Allow ${tool_name}?`), printableLines(details), { signal });
  };

  // Settings are read inside a turn, so that a bad one fails that turn, with its reason, and lets no call through.
  async function* turn(model: PiModel, context: PiContext, options: PiStreamOptions): AsyncGenerator<BridgeEvent> {
    const cwd = session?.cwd ?? process.cwd();
    const settings = bridge ? undefined : await settingsOf(process.env, cwd);
    bridge ??= createBridge({ host: "pi", cwd, ask: session?.hasUI ? ask : undefined, ...settings });
    signal = options.signal;
    yield* bridge.turn(turnRequestOf(model, context, options));
  }

  pi.on("session_start", (_, started) => {
    session = started;
  });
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

async function settingsOf(env: NodeJS.ProcessEnv, cwd: string): Promise<Partial<BridgeOptions>> {
  const silenceMs = env.TOOLPACT_SILENCE_MS ? Number(env.TOOLPACT_SILENCE_MS) : undefined;
  if (silenceMs !== undefined && !(silenceMs > 0 && silenceMs < 2 ** 31))
    throw new InputError("TOOLPACT_SILENCE_MS", "must be a number of milliseconds");
  const specifiers = (env.TOOLPACT_PLUGINS ?? "").split(delimiter).filter(Boolean);
  const plugins = await Promise.all(specifiers.map((specifier) => loadPlugin(specifier, cwd)));
  if (env.TOOLPACT_POLICY) plugins.push(await loadPolicy(env.TOOLPACT_POLICY, cwd));
  return { plugins, silenceMs, mcpConfig: env.TOOLPACT_MCP_CONFIG || undefined };
}
