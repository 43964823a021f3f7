import { isRecord, nonEmpty, type JsonObject } from "../../../json/record";
import { shown } from "../../../json/schema";
import { blocksOf, textOf } from "./content";
import type { MessageApi, Part, Step } from "./message-api";

/** The keys that the API takes on each type of block, besides `type` and `cache_control`. */
const KEYS = new Map<unknown, string[]>([
  ["text", ["text", "citations"]],
  ["thinking", ["thinking", "signature"]],
  ["tool_use", ["id", "name", "input", "caller"]],
  ["tool_result", ["tool_use_id", "content", "is_error"]],
]);

/** The Anthropic Messages API. */
export const anthropic: MessageApi = {
  write,
  objections: (messages) => [...messages.flatMap(messageFaults), ...exchangeFaults(messages)],
  parts: (messages) => messages.flatMap(({ role, content }) => blocksOf(content).flatMap((one) => partOf(one, role))),
  damages: {
    "text-before-result"(messages) {
      const answer = messages.find(({ content }) => blocksOf(content)[0]?.type === "tool_result");
      if (answer) answer.content = [{ type: "text", text: "Here are the results." }, ...blocksOf(answer.content)];
    },
    "empty-text"(messages) {
      const answer = messages.find(({ role }) => role === "assistant")!;
      answer.content = [...blocksOf(answer.content), { type: "text", text: "" }];
    },
    "lone-surrogate"(messages) {
      const result = messages.flatMap(({ content }) => blocksOf(content)).find(({ type }) => type === "tool_result");
      if (result) result.content = `${textOf(result.content)}\ud83d`;
    },
  },
};

function write(steps: readonly Step[]): JsonObject[] {
  const messages: JsonObject[] = [];
  steps.forEach((step, index) => {
    if (step.type === "user") {
      messages.push({ role: "user", content: step.text });
    } else if (step.type === "assistant") {
      const content: JsonObject[] = [];
      if (step.thinking !== undefined)
        content.push({ type: "thinking", thinking: step.thinking, signature: `c2lnbmVk${index}` });
      if (step.text !== undefined) content.push({ type: "text", text: step.text });
      content.push(...step.calls.map(({ id, input }) => ({ type: "tool_use", id, name: "Read", input })));
      messages.push({ role: "assistant", content });
    } else {
      const block: JsonObject = { type: "tool_result", tool_use_id: step.id, content: step.text };
      if (step.isError) block.is_error = true;
      if (steps[index - 1]?.type === "result") (messages.at(-1)!.content as JsonObject[]).push(block);
      else messages.push({ role: "user", content: [block] });
    }
  });
  return messages;
}

function partOf(block: JsonObject, role: unknown): Part[] {
  if (block.type === "tool_use") return [{ type: "call", id: String(block.id), input: block.input }];
  if (block.type === "tool_result")
    return [{ type: "result", id: String(block.tool_use_id), text: textOf(block.content) }];
  if (block.type === "thinking" || block.type === "redacted_thinking") return [{ type: "signed", block }];
  return block.type === "text" && role === "user" ? [{ type: "words", text: String(block.text) }] : [];
}

function messageFaults({ role, content }: JsonObject, index: number, all: readonly JsonObject[]): string[] {
  const blocks = blocksOf(content);
  const faults = blocks.flatMap((block) => blockFault(block, role) ?? []);
  if (role !== "user" && role !== "assistant" && role !== "system") faults.push(`there is no role ${shown(role)}`);
  if (blocks.length === 0) faults.push("the message has no content");
  if (index === all.length - 1 && blocks.at(-1)?.type === "thinking") faults.push("the last message ends in thinking");
  return faults.map((fault) => `at /${index}: ${fault}`);
}

function blockFault(block: JsonObject, role: unknown): string | undefined {
  const { type } = block;
  if (!nonEmpty(type)) return "a block has no type";
  const keys = KEYS.get(type);
  const extra = keys && Object.keys(block).find((key) => !["type", "cache_control", ...keys].includes(key));
  if (extra) return `a ${String(type)} block has the unknown key ${shown(extra)}`;
  if (/\p{Surrogate}/u.test(textOf([block]) + textOf(block.content))) return "a text has half of a surrogate pair";
  if (type === "text" && !nonEmpty(block.text)) return "a text block is empty";
  if (type === "tool_use") {
    if (role !== "assistant") return "a call is not in an assistant's message";
    if (typeof block.id !== "string" || !/^[\w-]+$/.test(block.id)) return `the id ${shown(block.id)} is not allowed`;
    if (!nonEmpty(block.name) || !isRecord(block.input)) return "a call lacks its name or its input";
  }
  if (type === "tool_result") {
    if (role !== "user") return "a result is not in a user's message";
    if (block.is_error && textOf(block.content) === "") return "an error result is empty";
  }
  return undefined;
}

/** The API joins neighbouring messages of one role before it looks for results. */
function turnsOf(messages: readonly JsonObject[]): { index: number; blocks: JsonObject[] }[] {
  const turns: ReturnType<typeof turnsOf> = [];
  messages.forEach(({ role, content }, index) => {
    if (index > 0 && messages[index - 1]!.role === role) turns.at(-1)!.blocks.push(...blocksOf(content));
    else turns.push({ index, blocks: blocksOf(content) });
  });
  return turns;
}

function exchangeFaults(messages: readonly JsonObject[]): string[] {
  const faults: string[] = [];
  const used = new Set<unknown>();
  let open = new Set<unknown>();
  for (const { index, blocks } of [...turnsOf(messages), { index: messages.length, blocks: [] }]) {
    const object = (fault: string) => faults.push(`at /${index}: ${fault}`);
    const calls = new Set<unknown>();
    blocks.forEach(({ type, id, tool_use_id: answered }, place) => {
      if (type === "tool_use") {
        if (used.has(id)) object(`two calls have the id ${shown(id)}`);
        used.add(id);
        calls.add(id);
      }
      if (type !== "tool_result") return;
      if (!open.delete(answered)) object(`the result for ${shown(answered)} answers no open call of the turn before`);
      if (place > 0 && blocks[place - 1]!.type !== "tool_result") object("a result comes after other content");
    });
    for (const id of open) object(`the result for the call ${shown(id)} is missing`);
    open = calls;
  }
  return faults;
}
