import type { Answer, AnsweredCall, Conversation, NewHistory, Prompt } from "../../history/conversation";
import { deriveUuid } from "../../conversation/derive-uuid";
import type { JsonObject } from "../../json/record";
import { NO_PROJECT_HASH } from "./messages";

/** On resuming, Gemini CLI leaves out a prompt that starts like one of its commands, or like its own context. */
const LEFT_OUT = /^\s*([/?]|<(session|hook)_context>)/;

const dateOf = (time: number) => new Date(time).toISOString();

/** A new session's log. Each result is stored with its call, which is where every version looks for it. */
export function createSession({ id, time, messages }: Conversation): NewHistory {
  function* lines(): Generator<JsonObject> {
    const now = dateOf(time);
    yield { sessionId: id, projectHash: NO_PROJECT_HASH, startTime: now, lastUpdated: now, kind: "main" };
    for (const [index, message] of messages.entries()) {
      const fields = message.role === "user" ? promptOf(message) : answerOf(message);
      yield { id: deriveUuid(`${id}/${index}`), timestamp: dateOf(message.time), ...fields };
    }
  }
  return { lines: { [Symbol.iterator]: lines } };
}

function promptOf({ parts }: Prompt): JsonObject {
  const content = parts.map((part) =>
    part.type === "text" ? { text: part.text } : { inlineData: { mimeType: part.mediaType, data: part.data } },
  );
  const [first, ...others] = content;
  if (!LEFT_OUT.test(first?.text ?? "")) return { type: "user", content };
  // It does not look at the words of a part that has the field `thought`, and sends them as they are.
  return { type: "user", content: [{ ...first, thought: false }, ...others], displayContent: content };
}

function answerOf({ parts, time }: Answer): JsonObject {
  const content = parts.flatMap((part) => (part.type === "text" ? [{ text: part.text }] : []));
  const toolCalls = parts.flatMap((part) => (part.type === "call" ? [listedCall(part, time)] : []));
  return { type: "gemini", content: content.length > 0 ? content : "", ...(toolCalls.length > 0 && { toolCalls }) };
}

function listedCall({ id, name, input, result: { text, isError } }: AnsweredCall, time: number): JsonObject {
  const result = [{ functionResponse: { id, name, response: isError ? { error: text } : { output: text } } }];
  const status = isError ? "error" : "success";
  return { id, name, args: input, result, status, timestamp: dateOf(time), resultDisplay: text };
}
