/**
 * Policies and pairs for the Claude Agent SDK.
 *
 * @module toolpact/claude-agent-sdk
 */
import { isRecord, nonEmpty } from "../../json/record";
import type { HookEvent } from "../../pairing/pairer";
import type { Decision } from "../../policy/control-policy";
import { withoutAsking } from "../../policy/without-asking";
import { messageOf } from "../../text/decision-message";
import { CallGuard } from "../sdk/call-guard";
import type { SdkOptions, SdkSetup } from "../sdk/setup";
import { judgeUnderEachName } from "./judge-under-each-name";

export type { SdkOptions, SdkSetup };

/** The options that are read here. The SDK is an optional peer, so its own types can't be imported. */
interface QueryOptions {
  cwd?: string;
  hooks?: Record<string, object[] | undefined>;
  canUseTool?: unknown;
  permissionPromptToolName?: string;
}

/** The events that end a call. A denied call has no post, so only one of the later ones shows that it is over. */
const ENDINGS = [
  "PostToolUse",
  "PostToolUseFailure",
  "PostToolBatch",
  "Interrupt",
  "Stop",
  "SubagentStop",
  "SessionEnd",
];

/**
 * Gives the options of `query` with hooks added, which judge each call and report its pair. Your own hooks stay.
 *
 * @throws {@link toolpact!InputError} if the setup or one of its plugins is wrong.
 * @example
 * ```js
 * import { loadPolicy } from "toolpact";
 * import { withToolpact } from "toolpact/claude-agent-sdk";
 *
 * const options = withToolpact({ maxTurns: 5 }, { plugins: [await loadPolicy("guardrails")] });
 * console.log("PreToolUse" in options.hooks); // true
 * // Then: query({ prompt: "Clean up.", options });
 * ```
 */
export function withToolpact<const Options extends SdkOptions>(options: Options, setup: SdkSetup = {}): Options {
  const given: QueryOptions = options;
  const guard = new CallGuard({ ...setup, cwd: setup.cwd ?? given.cwd });
  const canAsk = Boolean(given.canUseTool ?? given.permissionPromptToolName);

  async function judge(event: HookEvent): Promise<object> {
    const name = nonEmpty(event.tool_name);
    const input = event.tool_input;
    if (name === undefined || !isRecord(input)) throw new Error("toolpact: the event lacks tool_name or tool_input");
    const verdict = judgeUnderEachName({ name, input }, guard, nonEmpty(event.cwd));
    const decision = canAsk ? verdict : withoutAsking(verdict);
    guard.record({ ...event, toolpact_decision: decision });
    return decision ? replyWith(decision) : {};
  }

  async function record(event: HookEvent): Promise<object> {
    guard.record(event);
    return {};
  }

  const hooks = { ...given.hooks };
  // `canUseTool` is only the prompt, and never sees a Read. Without `onFailure`, a hook that fails lets the call run.
  hooks.PreToolUse = [...(hooks.PreToolUse ?? []), { hooks: [judge], onFailure: "block" }];
  if (setup.onPair) for (const name of ENDINGS) hooks[name] = [...(hooks[name] ?? []), { hooks: [record] }];
  return { ...options, hooks };
}

function replyWith(decision: Decision): object {
  return {
    hookSpecificOutput: {
      hookEventName: "PreToolUse",
      permissionDecision: decision.behavior,
      permissionDecisionReason: messageOf(decision),
      ...(decision.updatedInput && { updatedInput: decision.updatedInput }),
    },
  };
}
