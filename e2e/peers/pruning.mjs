import { callsOf, repairPlugin, withoutEmptyCalls } from "./chat.mjs";

function toModelMessage(chat) {
  if (chat.role === "tool") {
    const output = { type: "text", value: chat.content };
    return {
      chat,
      role: "tool",
      content: [{ type: "tool-result", toolCallId: chat.tool_call_id, toolName: "Read", output }],
    };
  }
  if (chat.role !== "assistant") return { chat, role: chat.role, content: chat.content };
  const text = chat.content ? [{ type: "text", text: chat.content }] : [];
  const calls = callsOf(chat).map(({ id, name, input }) => ({
    type: "tool-call",
    toolCallId: id,
    toolName: name,
    input,
  }));
  return { chat, role: "assistant", content: [...text, ...calls] };
}

/** Pruning only removes: whole messages, or calls from a message. */
function toChat({ chat, content }) {
  if (!chat.tool_calls) return chat;
  const kept = chat.tool_calls.filter(({ id }) => content.some(({ toolCallId }) => toolCallId === id));
  return withoutEmptyCalls({ ...chat, tool_calls: kept });
}

/** A plugin for one version of the AI SDK's `pruneMessages`. */
export function pruningPlugin(name, pruneMessages) {
  return repairPlugin(name, (messages) =>
    pruneMessages({ messages: messages.map(toModelMessage), toolCalls: "before-last-2-messages" }).map(toChat),
  );
}
