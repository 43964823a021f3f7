import type { FormatTraits, HistoryFormat } from "../history/history-format";
import { nonEmpty } from "../json/record";
import { newItems } from "./responses-creating";
import { displayItem } from "./responses-display";
import { hasOwnBlocks, isMessage, readItem } from "./responses-reading";
import { writeItem } from "./responses-writing";
import { roundExamples } from "./stored-fields";

/** What the Responses API accepts. */
export const RESPONSES_TRAITS = {
  // Each piece of an answer is an item of its own.
  mergesAnswers: true,
  idPattern: "^[\\s\\S]{1,64}$",
  strictNames: true,
  longestName: 128,
  longestItemId: 64,
  levels: {
    "lone-reasoning": "error",
    // The API finds an output by its `call_id`, however much stands between it and its call.
    "late-result": "off",
    // Some other servers reject these. Clients send them to OpenAI as they are, and no rejection is known.
    "displaced-result": "warning",
    "duplicate-result": "warning",
    // Arguments are only text to the API. A client answers bad ones with an error, and the model tries again.
    "cut-off-arguments": "doubt",
    // A hosted tool's item holds its own result, and a program stays open while the client runs its calls.
    "split-server-tool": "off",
    "text-closes-server-tool": "off",
  },
} satisfies FormatTraits;

/** The `input` of a request to OpenAI's Responses API. */
export const openaiResponses: HistoryFormat = {
  name: "openai-responses",
  bodyField: "input",
  traits: RESPONSES_TRAITS,
  targets: {
    // DeepSeek takes an output for missing if a message stands between it and its call.
    deepseek: {
      models: "deepseek",
      traits: { levels: { "displaced-result": "error", "late-result": "error", "invalid-item-id": "off" } },
    },
    // Other servers and routers give items ids of their own, and take them back.
    compatible: {
      models: "/|gpt-oss|claude|gemini|gemma|grok|qwen|glm|kimi|minimax|llama|stral|doubao",
      traits: { levels: { "invalid-item-id": "off" } },
    },
  },
  examples: roundExamples(
    { role: "user", content: "List the files." },
    { type: "function_call", call_id: "call_1", name: "bash", arguments: '{"command":"ls"}' },
    { type: "function_call_output", call_id: "call_1", output: "a.txt" },
  ),
  readBody: ({ model, previous_response_id, conversation }) => ({
    model: nonEmpty(model),
    continues: Boolean(previous_response_id) || Boolean(conversation),
  }),
  recognises: (item) => (isMessage(item) ? hasOwnBlocks(item) : readItem(item) !== undefined),
  read: readItem,
  write: writeItem,
  create: ({ messages }) => ({ document: messages.flatMap((message) => newItems(message)) }),
  capacity: {
    mediaTypes: ["image/*", "application/pdf"],
    mediaByUrl: true,
    mediaInResults: true,
    lacksErrorFlag: true,
  },
  display: displayItem,
};
