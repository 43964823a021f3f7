import type { Guard } from "../../index";
import { messageOf } from "../../text/decision-message";
import type { ApprovalStatus, Call, CallOptions, ToolApproval, Tools } from "./ai-sdk-api";
import { needsOwnApproval } from "./guarded-tools";
import { judgeToolCall } from "./judge-tool-call";

/** Version 7's `toolApproval`, in which the stricter of the policy and the caller holds. Version 6 ignores it. */
export function guardedApproval(own: ToolApproval | undefined, tools: Tools, guard: Guard): ToolApproval {
  async function stricter(call: Call, askCaller: () => ApprovalStatus | PromiseLike<ApprovalStatus>) {
    const decision = judgeToolCall(call, tools[call.toolName], guard);
    if (decision?.behavior === "deny") return { type: "denied", reason: messageOf(decision) };
    const status = await askCaller();
    const type = typeof status === "object" ? status.type : status;
    if (decision?.behavior !== "ask" || type === "denied") return status;
    return { type: "user-approval", reason: messageOf(decision) };
  }

  if (typeof own === "function") return (request) => stricter(request.toolCall, () => own(request));
  const entries = new Map(Object.entries(own ?? {}));

  // An entry hides the tool's `needsApproval` from the SDK, so that is consulted here.
  async function ownStatus({ toolName, input }: Call, options: CallOptions): Promise<ApprovalStatus> {
    const entry = entries.get(toolName);
    if (typeof entry === "function") return entry(input, options);
    if (entry) return entry;
    const { toolCallId, messages, toolContext: context } = options;
    const isNeeded = await needsOwnApproval(tools[toolName]!, input, { toolCallId, messages, context });
    return isNeeded ? "user-approval" : undefined;
  }

  const approverOf = (toolName: string) => (input: unknown, options: CallOptions) => {
    const call = { toolCallId: options.toolCallId, toolName, input };
    return stricter(call, () => ownStatus(call, options));
  };
  return Object.fromEntries(Object.keys(tools).map((name) => [name, approverOf(name)]));
}
