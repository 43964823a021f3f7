import { callsOf, repairPlugin, withoutEmptyCalls } from "./chat.mjs";

// The package does not export this file.
const file = new URL("./providers/transform-messages.js", import.meta.resolve("@mariozechner/pi-ai"));
export const { transformMessages } = await import(file);

export const MODEL = { id: "model", provider: "openai", api: "openai-completions", input: ["text"] };

function toPi(chat) {
  const content = chat.content ? [{ type: "text", text: chat.content }] : [];
  if (chat.role === "tool") return { chat, role: "toolResult", toolCallId: chat.tool_call_id, content };
  if (chat.role !== "assistant") return { chat, role: "user", content };
  content.push(...callsOf(chat).map(({ id, name, input }) => ({ type: "toolCall", id, name, arguments: input })));
  const { id: model, provider, api } = MODEL;
  return { chat, role: "assistant", content, model, provider, api, stopReason: "stop" };
}

/** For one and the same model, pi keeps, drops or adds whole messages. What it adds is a result. */
function toChat({ chat, toolCallId, content }) {
  return chat ? withoutEmptyCalls(chat) : { role: "tool", tool_call_id: toolCallId, content: content[0].text };
}

export default repairPlugin("pi", (messages) => transformMessages(messages.map(toPi), MODEL).map(toChat));
