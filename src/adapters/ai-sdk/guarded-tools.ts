import type { Guard } from "../../index";
import { messageOf } from "../../text/decision-message";
import type { CallOptions, Part, Tool, Tools } from "./ai-sdk-api";
import { guardedCall, inputAfter, judgeToolCall } from "./judge-tool-call";
import { reportRun } from "./report-calls";

/**
 * Copies of the tools that obey the policies by themselves. Version 6 has no other way to deny, and in either version
 * a tool may be called by another, past the SDK's approvals.
 */
export function guardedTools(tools: Tools, guard: Guard): Tools {
  return Object.fromEntries(Object.entries(tools).map(([name, tool]) => [name, tool && guarded(name, tool, guard)]));
}

/** Whether the tool's own `needsApproval` asks for a person. */
export async function needsOwnApproval(tool: Tool, input: unknown, options: CallOptions): Promise<boolean> {
  return typeof tool.needsApproval === "function" ? tool.needsApproval(input, options) : Boolean(tool.needsApproval);
}

function guarded(toolName: string, tool: Tool, guard: Guard): Tool {
  async function needsApproval(input: unknown, options: CallOptions): Promise<boolean> {
    const decision = judgeToolCall({ toolCallId: options.toolCallId, toolName, input }, tool, guard);
    // Nobody is asked about a call that `execute` will refuse. Without an `execute`, it can only be held.
    if (decision?.behavior === "deny") return !tool.execute;
    return decision?.behavior === "ask" || needsOwnApproval(tool, input, options);
  }

  function execute(input: unknown, options: CallOptions): unknown {
    const call = { toolCallId: options.toolCallId, toolName, input };
    const decision = judgeToolCall(call, tool, guard, wasApproved(options));
    const end = guard.report(guardedCall(call), decision);
    if (decision?.behavior === "deny") {
      end();
      throw new Error(messageOf(decision));
    }
    const toRun = guard.narrow(guardedCall(call), decision) ?? inputAfter(decision, call);
    return reportRun(() => tool.execute!(toRun, options), end, options.abortSignal);
  }

  // A spread would lose a class's methods, and the fields that the SDK hides on a tool.
  return Object.create(Object.getPrototypeOf(tool), {
    ...Object.getOwnPropertyDescriptors(tool),
    ...Object.getOwnPropertyDescriptors({ needsApproval, ...(tool.execute && { execute }) }),
  }) as Tool;
}

/** Whether the run was resumed with a person's yes to this call. The SDK looks for that in the last message. */
function wasApproved({ toolCallId, messages = [] }: CallOptions): boolean {
  const partsOf = (content: string | Part[] = []) => (typeof content === "string" ? [] : content);
  const isRequest = (part: Part, { approvalId }: Part) =>
    part.type === "tool-approval-request" && part.approvalId === approvalId && part.toolCallId === toolCallId;
  return partsOf(messages.at(-1)?.content)
    .filter(({ type, approved }) => type === "tool-approval-response" && approved)
    .some((response) => messages.some(({ content }) => partsOf(content).some((part) => isRequest(part, response))));
}
