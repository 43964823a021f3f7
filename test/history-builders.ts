// One abstract history, written in each format. A message is [role, ...blocks]; a block is [kind, id or text, text?].

const text = (words) => ({ type: "text", text: words });

function anthropicBlock([kind, id, words]) {
  return {
    text: text(id),
    thinking: { type: "thinking", thinking: id, signature: "c2ln" },
    unknown: { type: "later", note: id },
    call: { type: "tool_use", id, name: "Bash", input: { command: words } },
    cut: { type: "tool_use", id, name: "Bash", input: `{"${words}` },
    result: { type: "tool_result", tool_use_id: id, content: words },
    error: { type: "tool_result", tool_use_id: id, content: [text(words)], is_error: true },
    server: { type: "server_tool_use", id: `srv${id}`, name: "web_search", input: { query: words } },
    served: { type: "web_search_tool_result", tool_use_id: `srv${id}`, content: [{ title: words }] },
  }[kind];
}

const isCall = ([kind]) => kind === "call" || kind === "cut";
const isResult = ([kind]) => kind === "result" || kind === "error";
const wordsOf = (block) => block[2] ?? block[1];

const chained = (entries, idField, parentField) =>
  entries.map((entry, index) => ({
    ...entry,
    [idField]: `e${index}`,
    [parentField]: index === 0 ? null : `e${index - 1}`,
  }));

export const BUILDERS = {
  anthropic: (messages) => messages.map(([role, ...blocks]) => ({ role, content: blocks.map(anthropicBlock) })),

  "claude-code": (messages) =>
    chained(
      messages.flatMap(([role, ...blocks], index) => {
        // An answer has a line a block. Every other user's message has too, so that both shapes occur.
        const lines = role === "assistant" || index % 4 < 2 ? blocks.map((block) => [block]) : [blocks];
        const id = role === "assistant" ? { id: `msg${index}` } : {};
        return [
          ...lines.map((line) => ({ type: role, message: { ...id, role, content: line.map(anthropicBlock) } })),
          ...(index % 3 ? [] : [{ type: "attachment" }]),
        ];
      }),
      "uuid",
      "parentUuid",
    ),

  "openai-chat": (messages) =>
    messages.flatMap(([role, ...blocks]) => {
      if (role === "user")
        return blocks.map((block) =>
          isResult(block)
            ? { role: "tool", tool_call_id: block[1], content: block[2] }
            : { role, content: wordsOf(block) },
        );
      const call = ([kind, id, words]) => ({
        id,
        type: "function",
        function: { name: "bash", arguments: kind === "cut" ? `{"${words}` : JSON.stringify({ words }) },
      });
      const tool_calls = blocks.filter(isCall).map(call);
      const content = blocks
        .filter((block) => !isCall(block))
        .map(wordsOf)
        .join(" ");
      return { role, content, ...((tool_calls.length > 0 || content === "") && { tool_calls }) };
    }),

  pi: (messages) => [
    { type: "session", version: 3, id: "s" },
    ...chained(
      messages
        .flatMap(([role, ...blocks]) => {
          const result = ([kind, id, words]) => ({
            role: "toolResult",
            toolCallId: id,
            content: [text(words)],
            isError: kind === "error",
          });
          if (role === "user")
            return blocks.map((block) => (isResult(block) ? result(block) : { role, content: wordsOf(block) }));
          const content = blocks.map((block) =>
            isCall(block)
              ? { type: "toolCall", id: block[1], name: "bash", arguments: { words: block[2] } }
              : text(wordsOf(block)),
          );
          return { role, content, stopReason: blocks.some(([kind]) => kind === "cut") ? "aborted" : "stop" };
        })
        .map((message) => ({ type: "message", message })),
      "id",
      "parentId",
    ),
  ],
};
