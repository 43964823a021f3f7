import { NO_CONTENT } from "../conversation/placeholder";
import { isRecord, own, type JsonObject } from "../json/record";
import { cleaned, idOf, isBlank, labelled, outcomeOf, standIn } from "./history/blocks";
import type { Dialect, Format } from "./history/format";
import { Part, type Item } from "./history/view";

const functionOf = (call: unknown) => (own(call, "function") ?? own(call, "custom") ?? {}) as JsonObject;

/** No text at all means no arguments. Some servers send an object where the API has a string. */
function parseArguments(text: unknown): unknown {
  try {
    return typeof text !== "string" ? (text ?? {}) : isBlank(text) ? {} : JSON.parse(text);
  } catch {
    return text;
  }
}

function readCall(call: unknown, item: Item, index: number): Part {
  const part = new Part("call", item, index, idOf(own(call, "id")));
  if (!isRecord(parseArguments(functionOf(call).arguments))) part.flaws = { cutOff: true };
  return part;
}

function writeCall(call: JsonObject, part: Part): JsonObject {
  const standsIn = part.edit?.standIn && {
    function: { ...functionOf(call), arguments: JSON.stringify(standIn(functionOf(call).arguments)) },
  };
  return part.edit ? cleaned({ ...call, id: part.id, ...standsIn }, part) : call;
}

// The first part is the message itself, without its calls.
const dialect: Dialect = {
  read({ role, content, tool_calls, tool_call_id }, item) {
    if (typeof role !== "string") return;
    // A system message between a call and its result parts them, as a user's does.
    item.role = role === "assistant" ? role : "user";
    const whole = new Part(role === "tool" ? "result" : "content", item, -1, idOf(tool_call_id));
    if (role === "tool") whole.outcome = outcomeOf(content, false);
    item.parts = [whole];
    if (role !== "assistant" || !Array.isArray(tool_calls)) return;
    if (tool_calls.length === 0) item.parts.push(new Part("emptyCallList", item, 0));
    tool_calls.forEach((call, index) => item.parts.push(readCall(call, item, index)));
  },
  callOf({ tool_calls }, { block }) {
    const call = functionOf((tool_calls as unknown[])[block]);
    return { name: call.name, input: call.input ?? parseArguments(call.arguments) };
  },
  sentOf: ({ content, tool_calls }, { block }) => (block < 0 ? content : (tool_calls as unknown[])[block]),
  pathOf: ({ block, kind }) => (block < 0 ? ".content" : kind === "call" ? `.tool_calls[${block}]` : ".tool_calls"),
  write(item, messageOf) {
    const [whole, ...calls] = item.parts as [Part, ...Part[]];
    if (whole.edit?.text !== undefined)
      return { role: "tool", tool_call_id: whole.id, content: `Error: ${whole.edit.text}` };
    const { tool_calls, ...rest } = messageOf(whole.source);
    const message = cleaned(rest, whole);
    if (whole.edit?.label) {
      const { label } = whole.edit;
      return {
        role: "user",
        content:
          typeof message.content === "string" ? `${label}\n${message.content}` : labelled(label, message.content),
      };
    }
    if (whole.kind === "result") return { ...message, tool_call_id: whole.id };
    if (calls.length > 0)
      return {
        ...message,
        tool_calls: calls.map((call) => writeCall((tool_calls as JsonObject[])[call.block]!, call)),
      };
    // An answer with no calls must have content.
    return Array.isArray(tool_calls) ? { ...message, content: message.content ?? NO_CONTENT } : message;
  },
};

/** A list of OpenAI Chat Completions messages. */
export const openaiChat: Format = {
  name: "openai-chat",
  dialect,
  // Several servers give every turn's call the same id.
  traits: { longestSafeId: 40 },
  recognises: (entry) => entry.role === "tool" || entry.role === "developer" || "tool_calls" in entry,
  messageOf: (entry) => entry,
  entryWith: (message) => message,
};
