// The abstract history of history-builders.ts, as the AI SDK's ModelMessages. Some calls need approval.

const needsApproval = (id) => id === "b" || id.endsWith("_1");

function answerBlocks([kind, id, words]) {
  const call = { type: "tool-call", toolCallId: id, toolName: "bash", input: { command: words } };
  const search = { toolCallId: `srv${id}`, toolName: "search" };
  const request = { type: "tool-approval-request", approvalId: `ok-${id}`, toolCallId: id };
  return {
    text: { type: "text", text: id },
    thinking: { type: "reasoning", text: id, providerOptions: { anthropic: { signature: "c2ln" } } },
    unknown: { type: "later", note: id },
    call: kind === "call" && needsApproval(id) ? [call, request] : call,
    cut: { ...call, input: `{"${words}` },
    server: { ...call, ...search, providerExecuted: true },
    served: { type: "tool-result", ...search, output: { type: "json", value: [{ title: words }] } },
  }[kind];
}

function toolBlocks([kind, id, words]) {
  const response = { type: "tool-approval-response", approvalId: `ok-${id}`, approved: true };
  const output = { type: kind === "error" ? "error-text" : "text", value: words };
  const result = { type: "tool-result", toolCallId: id, toolName: "bash", output };
  if (!needsApproval(id)) return [result];
  // An approval with no result is a call that is yet to run.
  return kind === "error" ? [response] : [response, result];
}

export const buildAiSdk = (messages) =>
  messages.flatMap(([role, ...blocks], index) => {
    if (role === "assistant") return { role, content: blocks.flatMap(answerBlocks) };
    const built = [];
    for (const block of blocks) {
      if (block[0] === "text") built.push({ role, content: block[1] });
      // Results share a message in every other turn, so that both shapes occur.
      else if (built.at(-1)?.role === "tool" && index % 4 < 2) built.at(-1).content.push(...toolBlocks(block));
      else built.push({ role: "tool", content: toolBlocks(block) });
    }
    return built;
  });
