import type { GuardedCall } from "../../index";
import { nonEmpty, own } from "../../json/record";
import { HostCalls } from "../host-calls";
import { copiesSharing } from "../loaded-copies";
import type { OpenCodeCall, OpenCodeContext, OpenCodeHooks, ToolPart } from "./opencode-api";

/**
 * The plugin's hooks. The file that `install` gives OpenCode loads this module in a guarded project. Users keep that
 * file through upgrades, so this module's place and this function stay as they are.
 *
 * @param list - The list of guarded projects, from that file.
 */
export function hooksFor(context: OpenCodeContext, list?: string): OpenCodeHooks {
  const { env } = process;
  const copies = copiesSharing(context);
  let calls: HostCalls | undefined;

  // A copy that is loaded later may still name the list.
  function ownCalls(): HostCalls {
    calls ??= new HostCalls(env, context.directory, { host: "opencode" }, copies.list);
    return calls;
  }

  const hooks: OpenCodeHooks = {
    async "tool.execute.before"(call, { args }) {
      if (copies.judge !== hooks) return;
      const decision = await ownCalls().admit(callOf(call, args));
      if (decision?.behavior === "deny") throw new Error(decision.message);
    },
    // `tool.execute.after` skips the calls that fail, so outcomes are taken from the events.
    async event({ event: { type, properties } }) {
      if (copies.judge !== hooks) return;
      const part = own(properties, "part");
      if (type === "message.part.updated" && own(part, "type") === "tool") await logPart(ownCalls(), part as ToolPart);
      if (type === "session.idle") await ownCalls().stop(nonEmpty(own(properties, "sessionID")));
    },
  };
  copies.list ??= list;
  // The last copy sees what the plugins before it have made of a call.
  copies.judge = hooks;
  return hooks;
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
