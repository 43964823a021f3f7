// The abstract history of history-builders.ts, as LangChain's messages in each of their stored forms.

const CLASSES = { human: "HumanMessage", ai: "AIMessage", tool: "ToolMessage" };

export const FORMS = {
  serialised: (kind, kwargs) => ({
    lc: 1,
    type: "constructor",
    id: ["langchain_core", "messages", CLASSES[kind]],
    kwargs,
  }),
  stored: (type, data) => ({ type, data }),
  flat: (type, fields) => ({ ...fields, type }),
};

function contentBlock([kind, id, words]) {
  if (kind === "thinking") return { type: "thinking", thinking: id, signature: "c2ln" };
  if (kind === "unknown") return { type: "later", note: id };
  // Anthropic's package keeps a copy of each call in the content.
  if (kind === "call") return { type: "tool_use", id, name: "bash", input: { command: words } };
  return kind === "cut" ? [] : { type: "text", text: words ?? id };
}

function answerFields(blocks) {
  const callsOf = (wanted, argsOf) =>
    blocks.filter(([kind]) => kind === wanted).map(([, id, words]) => ({ id, name: "bash", args: argsOf(words) }));
  return {
    content: blocks.flatMap(contentBlock),
    tool_calls: callsOf("call", (command) => ({ command })),
    invalid_tool_calls: callsOf("cut", (words) => `{"${words}`),
  };
}

export const langchainBuilder = (wrap) => (messages) =>
  messages.flatMap(([role, ...blocks]) => {
    if (role === "assistant") return wrap("ai", answerFields(blocks));
    return blocks.map(([kind, id, content]) =>
      kind === "text"
        ? wrap("human", { content: id })
        : wrap("tool", { content, tool_call_id: id, status: kind === "error" ? "error" : "success" }),
    );
  });
