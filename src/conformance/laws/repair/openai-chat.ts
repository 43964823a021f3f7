import { nonEmpty, own, type JsonObject } from "../../../json/record";
import { shown } from "../../../json/schema";
import { blocksOf, textOf } from "./content";
import type { MessageApi, Part, Step } from "./message-api";

const ROLES: unknown[] = ["system", "developer", "user", "assistant", "tool"];

/** OpenAI's Chat Completions API. Ids may be long, or repeat across turns: servers are known to take both. */
export const openaiChat: MessageApi = {
  write: (steps) => steps.map(messageOf),
  objections: (messages) => [...messages.flatMap(messageFaults), ...exchangeFaults(messages)],
  parts: (messages) => messages.flatMap(partsOf),
  damages: {
    "empty-tool-calls"(messages) {
      const answer = messages.find(({ role, tool_calls }) => role === "assistant" && !tool_calls);
      if (answer) answer.tool_calls = [];
    },
  },
};

function messageOf(step: Step): JsonObject {
  if (step.type === "user") return { role: "user", content: step.text };
  if (step.type === "result") return { role: "tool", tool_call_id: step.id, content: step.text };
  const message: JsonObject = { role: "assistant", content: step.text ?? null };
  if (step.calls.length > 0)
    message.tool_calls = step.calls.map(({ id, input }) => ({
      id,
      type: "function",
      function: { name: "Read", arguments: JSON.stringify(input) },
    }));
  return message;
}

function partsOf({ role, content, tool_calls, tool_call_id }: JsonObject): Part[] {
  if (role === "user") return [{ type: "words", text: textOf(content) }];
  if (role === "tool") return [{ type: "result", id: String(tool_call_id), text: textOf(content) }];
  return blocksOf(tool_calls).map((call) => ({
    type: "call",
    id: String(call.id),
    input: own(call.function, "arguments"),
  }));
}

function messageFaults({ role, content, tool_calls }: JsonObject, index: number): string[] {
  const faults: string[] = [];
  const calls = blocksOf(tool_calls);
  if (!ROLES.includes(role)) faults.push(`there is no role ${shown(role)}`);
  if (tool_calls != null && calls.length === 0) faults.push("tool_calls holds no call");
  if (calls.length > 0 && role !== "assistant") faults.push("a call is not in an assistant's message");
  if (calls.length === 0 && typeof content !== "string" && blocksOf(content).length === 0)
    faults.push("the message has no content");
  if (!calls.every(isWholeCall)) faults.push("a call lacks its id, its type, its name or its arguments");
  return faults.map((fault) => `at /${index}: ${fault}`);
}

function isWholeCall({ id, type, function: called }: JsonObject): boolean {
  if (!nonEmpty(id) || !nonEmpty(type)) return false;
  return (
    type !== "function" || (Boolean(nonEmpty(own(called, "name"))) && typeof own(called, "arguments") === "string")
  );
}

function exchangeFaults(messages: readonly JsonObject[]): string[] {
  const faults: string[] = [];
  let open = new Set<unknown>();
  const end: JsonObject = {};
  [...messages, end].forEach(({ role, tool_calls, tool_call_id: answered }, index) => {
    if (role === "tool") {
      if (!open.delete(answered))
        faults.push(`at /${index}: the result for ${shown(answered)} answers no open call of the turn before`);
      return;
    }
    for (const id of open) faults.push(`at /${index}: the result for the call ${shown(id)} is missing`);
    open = new Set(blocksOf(tool_calls).map(({ id }) => id));
  });
  return faults;
}
