/**
 * An OpenCode plugin that judges each call by `TOOLPACT_POLICY`, and logs it to `TOOLPACT_LOG`.
 *
 * @module toolpact/opencode
 */
import type { GuardedCall } from "../../index";
import { nonEmpty, own } from "../../json/record";
import { HostCalls } from "../host-calls";
import type { OpenCodeCall, OpenCodeContext, OpenCodeHooks, ToolPart } from "./opencode-api";

export type { OpenCodeCall, OpenCodeContext, OpenCodeHooks } from "./opencode-api";

/**
 * The plugin. OpenCode gives a plugin no way to ask, so an ask denies.
 *
 * @param context - What OpenCode gives a plugin.
 */
export function toolpactPlugin({ directory }: OpenCodeContext): Promise<OpenCodeHooks> {
  const calls = new HostCalls(process.env, directory, { host: "opencode" });
  return Promise.resolve({
    async "tool.execute.before"(call, { args }) {
      const decision = await calls.admit(callOf(call, args));
      if (decision?.behavior === "deny") throw new Error(decision.message);
    },
    // `tool.execute.after` skips the calls that fail, so outcomes are taken from the events.
    async event({ event: { type, properties } }) {
      const part = own(properties, "part");
      if (type === "message.part.updated" && own(part, "type") === "tool") await logPart(calls, part as ToolPart);
      if (type === "session.idle") await calls.stop(nonEmpty(own(properties, "sessionID")));
    },
  });
}

function callOf({ tool, sessionID, callID }: OpenCodeCall, input: GuardedCall["input"]): GuardedCall {
  return { id: callID, session_id: sessionID, name: tool, input };
}

async function logPart(calls: HostCalls, part: ToolPart): Promise<void> {
  const { status, input, output = "", error = "", metadata } = part.state;
  const call = callOf(part, input);
  if (status === "running") calls.announce(call);
  if (status === "error") await calls.end(call, true, error);
  // A command that fails is `completed` too. One that was killed has a null exit code.
  if (status === "completed") await calls.end(call, metadata?.exit !== undefined && metadata.exit !== 0, output);
}
