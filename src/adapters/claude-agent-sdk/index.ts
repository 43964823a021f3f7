/**
 * Policies and pairs for the Claude Agent SDK.
 *
 * @module toolpact/claude-agent-sdk
 */
import type { GuardedCall, HookEvent, HookReply } from "../../index";
import { setUp, type SdkOptions, type SdkSetup } from "../sdk-setup";

export type { SdkOptions, SdkSetup };

/** The options that are read here. The SDK is an optional peer, so its own types can't be imported. */
interface QueryOptions {
  cwd?: string;
  hooks?: Record<string, object[] | undefined>;
  canUseTool?: unknown;
  permissionPromptToolName?: string;
}

/** The events that carry a call. A skill's inline command fires no PreToolUse. */
const CALLS = ["PreToolUse", "PreSkillShellCommand"];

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
 * @throws {@link toolpact!InputError | InputError} if the setup or one of its plugins is wrong.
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
  const { toolpact, guard } = setUp({ ...setup, cwd: setup.cwd ?? given.cwd }, "claude");
  const dialect = toolpact.dialects.find(({ name }) => name === "claude-code")!;
  const canAsk = Boolean(given.canUseTool ?? given.permissionPromptToolName);

  async function judge(event: HookEvent): Promise<object> {
    const call = { ...event, name: event.tool_name, input: event.tool_input } as GuardedCall;
    const decision = guard.decide(call, canAsk);
    guard.record({ ...event, toolpact_decision: decision });
    return replyOf(dialect.reply!(decision, event, guard.narrow(call, decision)));
  }

  async function record(event: HookEvent): Promise<object> {
    guard.record(event);
    return {};
  }

  const hooks = { ...given.hooks };
  // `canUseTool` is only the prompt, and never sees a Read. Without `onFailure`, a hook that fails lets the call run.
  for (const name of CALLS) hooks[name] = [...(hooks[name] ?? []), { hooks: [judge], onFailure: "block" }];
  if (setup.onPair ?? setup.onEvent)
    for (const name of ENDINGS) hooks[name] = [...(hooks[name] ?? []), { hooks: [record] }];
  return { ...options, hooks };
}

/** A callback returns what a hook's process would print. It has no exit code, so it blocks in words. */
function replyOf({ stdout, stderr, exitCode }: HookReply): object {
  if (exitCode) return { decision: "block", reason: stderr };
  return stdout ? (JSON.parse(stdout) as object) : {};
}
