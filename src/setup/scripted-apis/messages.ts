import { randomUUID } from "node:crypto";
import type { JsonObject } from "../../json/record";
import { namesOf, objectsIn, type ModelApi, type Reply, type StreamEvent } from "./model-api";

/** Anthropic's Messages API. */
export const MESSAGES: ModelApi = {
  turnPath: /\/messages$/,
  answerOther: (path, request) =>
    path.endsWith("/count_tokens") ? { input_tokens: Math.ceil(JSON.stringify(request).length / 4) } : undefined,
  toolsIn: (request) => namesOf(objectsIn(request, "tools")),
  resultsIn: (request) =>
    objectsIn(request, "messages")
      .flatMap((message) => objectsIn(message, "content"))
      .filter((block) => block.type === "tool_result")
      .map((block) => JSON.stringify(block)),
  text: (text) => ({ type: "text", text }),
  call: (id, { name, input }) => ({ type: "tool_use", id, name, input }),
  reply: (blocks, request) => messageReply(blocks, request),
};

/** A message, streamed if the request asks for that. `ending` overrides the fields that say why it stopped. */
export function messageReply(blocks: readonly JsonObject[], request: JsonObject, ending: JsonObject = {}): Reply {
  const stop = { stop_reason: blocks.some(({ type }) => type === "tool_use") ? "tool_use" : "end_turn", ...ending };
  const message = {
    id: `msg_${randomUUID().replaceAll("-", "")}`,
    type: "message",
    role: "assistant",
    model: request.model,
    content: [],
    usage: { input_tokens: 100, cache_read_input_tokens: 7, output_tokens: 1 },
  };
  if (!request.stream) return { json: { ...message, content: blocks, ...stop } };
  const events = [
    event("message_start", { message }),
    ...blocks.flatMap((block, index) => {
      const [start, ...deltas] = piecesOf(block);
      return [
        event("content_block_start", { index, content_block: start }),
        ...deltas.map((delta) => event("content_block_delta", { index, delta })),
        event("content_block_stop", { index }),
      ];
    }),
    event("message_delta", { delta: stop, usage: { output_tokens: 20 } }),
    event("message_stop", {}),
  ];
  return { events };
}

function event(type: string, fields: JsonObject): StreamEvent {
  return { name: type, data: { type, ...fields } };
}

/** A block's empty start, and then its deltas. */
function piecesOf(block: JsonObject): JsonObject[] {
  switch (block.type) {
    case "text":
      return [{ type: "text", text: "" }, ...halves(block.text).map((text) => ({ type: "text_delta", text }))];
    case "thinking":
      return [
        { type: "thinking", thinking: "", signature: "" },
        { type: "thinking_delta", thinking: block.thinking },
        { type: "signature_delta", signature: block.signature },
      ];
    case "tool_use":
      return [
        { ...block, input: {} },
        ...halves(block.input).map((partial_json) => ({ type: "input_json_delta", partial_json })),
      ];
    default:
      return [block];
  }
}

/** The real API cuts text and arguments at any place. */
function halves(value: unknown): string[] {
  const whole = typeof value === "string" ? value : JSON.stringify(value);
  const middle = Math.floor(whole.length / 2);
  return [whole.slice(0, middle), whole.slice(middle)];
}
