/**
 * An OpenCode plugin that judges each call by `TOOLPACT_POLICY`, and logs it to `TOOLPACT_LOG`.
 *
 * @module toolpact/opencode
 */
import { nonEmpty, own } from "../../json/record";
import type { CallLog, LiveCall } from "../call-log";
import { ExtensionGuard } from "../extension-guard";
import type { OpenCodeCall, OpenCodeContext, OpenCodeHooks, ToolPart } from "./opencode-api";

export type { OpenCodeCall, OpenCodeContext, OpenCodeHooks } from "./opencode-api";

/**
 * The plugin. OpenCode gives a plugin no way to ask, so an ask denies.
 *
 * @param context - What OpenCode gives a plugin.
 */
export function toolpactPlugin({ directory }: OpenCodeContext): Promise<OpenCodeHooks> {
  const guard = new ExtensionGuard(process.env, directory);
  return Promise.resolve({
    async "tool.execute.before"(call, { args }) {
      const judgement = await guard.admit(callOf(call, args));
      if (judgement.kind === "refused") throw new Error(judgement.reason);
    },
    // `tool.execute.after` skips the calls that fail, so outcomes are taken from the events.
    event({ event: { type, properties } }) {
      const part = own(properties, "part");
      if (type === "message.part.updated" && own(part, "type") === "tool") logPart(guard.log, part as ToolPart);
      if (type === "session.idle") guard.log.stop(nonEmpty(own(properties, "sessionID")));
      return Promise.resolve();
    },
  });
}

function callOf({ tool, sessionID, callID }: OpenCodeCall, input: LiveCall["input"]): LiveCall {
  return { id: callID, session: sessionID, host: "opencode", name: tool, input };
}

function logPart(log: CallLog, part: ToolPart): void {
  const { status, input, output = "", error = "", metadata } = part.state;
  const call = callOf(part, input);
  if (status === "running") log.announce(call);
  if (status === "error") log.end(call, { isError: true, text: error });
  // A command that fails is `completed` too. One that was killed has a null exit code.
  if (status === "completed")
    log.end(call, { isError: metadata?.exit !== undefined && metadata.exit !== 0, text: output });
}
