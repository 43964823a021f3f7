import { randomUUID } from "node:crypto";
import { namesOf, objectsIn, type ModelApi } from "./model-api";

/** OpenAI's Chat Completions API. Its items are text parts and tool calls. */
export const CHAT_COMPLETIONS: ModelApi = {
  turnPath: /\/chat\/completions$/,
  toolsIn: (request) => namesOf(objectsIn(request, "tools").map((tool) => tool.function ?? tool.custom)),
  resultsIn: (request) =>
    objectsIn(request, "messages")
      .filter(({ role }) => role === "tool")
      .map((message) => JSON.stringify(message)),
  text: (text) => ({ type: "text", text }),
  call: (id, { name, input }) =>
    typeof input === "string"
      ? { type: "custom", id, custom: { name, input } }
      : { type: "function", id, function: { name, arguments: JSON.stringify(input) } },
  reply(items, request) {
    const texts = items.filter(({ type }) => type === "text").map(({ text }) => text);
    const calls = items.filter(({ type }) => type !== "text").map((call, index) => ({ index, ...call }));
    const hasCalls = calls.length > 0;
    const message = { role: "assistant", content: texts.join("") || null, ...(hasCalls && { tool_calls: calls }) };
    const finish_reason = hasCalls ? "tool_calls" : "stop";
    const head = { id: `chatcmpl-${randomUUID()}`, created: Math.floor(Date.now() / 1000), model: request.model };
    const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };
    if (!request.stream)
      return { json: { ...head, object: "chat.completion", choices: [{ index: 0, message, finish_reason }], usage } };
    const chunk = { ...head, object: "chat.completion.chunk" };
    const events = [
      { ...chunk, choices: [{ index: 0, delta: message, finish_reason: null }] },
      { ...chunk, choices: [{ index: 0, delta: {}, finish_reason }], usage },
      "[DONE]",
    ];
    return { events: events.map((data) => ({ data })) };
  },
};
