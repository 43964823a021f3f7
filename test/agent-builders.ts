// The abstract history of history-builders.ts, as Gemini CLI, Copilot CLI and OpenCode store it, and as a trajectory.
import { geminiBuilder } from "./gemini-builder";

const timestamp = "2026-01-01T00:00:00.000Z";
const isCall = ([kind]) => kind === "call" || kind === "cut";
const isResult = ([kind]) => kind === "result" || kind === "error";
const isWords = (block) => !isCall(block) && !isResult(block);
const wordsOf = (block) => block[2] ?? block[1];
const textOf = (blocks) => blocks.filter(isWords).map(wordsOf).join(" ");
const inputOf = ([kind, , words]) => (kind === "cut" ? `{"${words}` : { command: words });

/** Every other answer has its calls in `toolCalls`, as one that was not resumed has. */
export function buildGeminiCli(messages) {
  const records = geminiBuilder()(messages).map(({ role, parts }, index) => {
    const record = { id: `m${index}`, timestamp, type: role === "user" ? role : "gemini", content: parts };
    if (role === "user" || index % 4 > 1) return record;
    const toolCalls = parts.flatMap((part) => part.functionCall ?? []);
    return { ...record, content: parts.filter((part) => !part.functionCall), toolCalls };
  });
  return [{ sessionId: "s", projectHash: "p", startTime: timestamp, lastUpdated: timestamp }, ...records];
}

export function buildCopilotCli(messages) {
  const eventOfUser = (block) => {
    if (!isResult(block)) return ["user.message", { content: wordsOf(block) }];
    const [kind, toolCallId, words] = block;
    const ending = kind === "error" ? { error: { message: words } } : { result: { content: words } };
    return ["tool.execution_complete", { toolCallId, success: kind !== "error", ...ending }];
  };
  const events = messages.flatMap(([role, ...blocks], index) => {
    if (role === "user") return blocks.map(eventOfUser);
    const calls = blocks.filter(isCall);
    const toolRequests = calls.map((call) => ({ toolCallId: call[1], name: "view", arguments: inputOf(call) }));
    const starts = calls.map(([, toolCallId]) => ["tool.execution_start", { toolCallId, toolName: "view" }]);
    return [["assistant.message", { messageId: `m${index}`, content: textOf(blocks), toolRequests }], ...starts];
  });
  return [["session.start", { sessionId: "s" }], ...events].map(([type, data], index) => ({
    type,
    data,
    id: `e${index}`,
    timestamp,
    parentId: index === 0 ? null : `e${index - 1}`,
  }));
}

/** A result ends the last open call with its id. One that has no such call can only be words. */
export function buildOpenCode(messages) {
  const open = new Map();
  function partsOf(block) {
    const [kind, callID, words] = block;
    if (isCall(block)) {
      open.set(callID, { type: "tool", tool: "read", callID, state: { status: "running", input: inputOf(block) } });
      return [open.get(callID)];
    }
    const call = isResult(block) && open.get(callID);
    if (!call) return [{ type: kind === "thinking" ? "reasoning" : "text", text: wordsOf(block) }];
    open.delete(callID);
    Object.assign(
      call.state,
      kind === "error" ? { status: "error", error: words } : { status: "completed", output: words },
    );
    return [];
  }
  return messages
    .map(([role, ...blocks], index) => ({ info: { id: `msg_${index}`, role }, parts: blocks.flatMap(partsOf) }))
    .filter(({ parts }) => parts.length > 0);
}

/** A result is observed by the last step of the agent, whether or not that has its call. */
export function buildAtif(messages) {
  const steps = [];
  for (const [role, ...blocks] of messages) {
    if (role === "assistant") {
      const tool_calls = blocks
        .filter(isCall)
        .map((call) => ({ tool_call_id: call[1], function_name: "bash", arguments: inputOf(call) }));
      steps.push({ source: "agent", message: textOf(blocks), tool_calls });
      continue;
    }
    const answer = steps.findLast(({ source }) => source === "agent");
    for (const block of blocks) {
      if (!answer || !isResult(block)) {
        steps.push({ source: "user", message: wordsOf(block) });
        continue;
      }
      const [kind, source_call_id, content] = block;
      answer.observation ??= { results: [] };
      answer.observation.results.push({ source_call_id, content, extra: { is_error: kind === "error" } });
    }
  }
  return steps.map((step, index) => ({ step_id: index + 1, ...step }));
}
