// The abstract history of history-builders.ts, as the AI SDK's UIMessages. A result ends its call's part, if there is one.

const WAITING = {
  b: { state: "approval-responded", approval: { id: "ok", approved: true } },
  a_2: { state: "approval-requested", approval: { id: "open" } },
};

function answerPart([kind, id, words]) {
  const call = { type: "tool-bash", toolCallId: id, state: "input-available", input: { command: words } };
  const search = { ...call, type: "dynamic-tool", toolName: "search", toolCallId: `srv${id}`, providerExecuted: true };
  return {
    text: { type: "text", text: id },
    thinking: { type: "reasoning", text: id, providerMetadata: { anthropic: { signature: "c2ln" } } },
    unknown: { type: "data-tool-call", data: { toolCallId: id } },
    call: { ...call, ...WAITING[id] },
    cut: { ...call, state: "input-streaming" },
    server: search,
    served: { ...search, state: "output-available", output: [] },
  }[kind];
}

export function buildAiSdkUi(messages) {
  const built = [];
  for (const [role, ...blocks] of messages) {
    const parts = role === "assistant" ? [{ type: "step-start" }, ...blocks.map(answerPart)] : [];
    for (const [kind, id, words] of role === "user" ? blocks : []) {
      const isOpenCall = (part) => kind !== "text" && part.toolCallId === id && part.state === "input-available";
      const call = built.flatMap((message) => message.parts).findLast(isOpenCall);
      if (!call) parts.push({ type: "text", text: words ?? id });
      else if (kind === "error") Object.assign(call, { state: "output-error", errorText: words });
      else Object.assign(call, { state: "output-available", output: words });
    }
    if (parts.length > 0) built.push({ id: `m${built.length}`, role, parts });
  }
  return built;
}
