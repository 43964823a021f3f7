import type { JsonObject } from "../../json/record";

/** The id of the call in each foreign entry. */
export const FOREIGN_ID = "call_foreign";

const id = FOREIGN_ID;
const name = "lookup";
const input = { query: "tides" };
const text = JSON.stringify(input);
const answer = (fields: JsonObject) => ({ role: "assistant", ...fields });

/** One call, as each of several hosts announces it. `mark` is the field that says what kind of event it is. */
export const FOREIGN_LINES: { owner: string; mark: string; line: JsonObject }[] = [
  {
    owner: "Claude Code",
    mark: "hook_event_name",
    line: { hook_event_name: "PreToolUse", session_id: "s", tool_use_id: id, tool_name: name, tool_input: input },
  },
  {
    owner: "Gemini CLI",
    mark: "hook_event_name",
    line: { hook_event_name: "BeforeTool", session_id: "s", tool_name: name, tool_input: input },
  },
  { owner: "pi", mark: "type", line: { type: "tool_execution_start", toolCallId: id, toolName: name, args: input } },
  {
    owner: "an unknown host",
    mark: "hook_event_name",
    line: { hook_event_name: "AboutToUseTool", tool_name: name, tool_input: input },
  },
  { owner: "an unknown host", mark: "event", line: { event: "about-to-use-tool", id, tool: name, input } },
];

/** One call, as each of several formats stores it. */
export const FOREIGN_ENTRIES: { owner: string; entry: JsonObject }[] = [
  { owner: "Anthropic", entry: answer({ content: [{ type: "tool_use", id, name, input }] }) },
  {
    owner: "OpenAI Chat",
    entry: answer({ content: null, tool_calls: [{ id, type: "function", function: { name, arguments: text } }] }),
  },
  { owner: "OpenAI Responses", entry: { type: "function_call", call_id: id, name, arguments: text } },
  { owner: "the AI SDK", entry: answer({ content: [{ type: "tool-call", toolCallId: id, toolName: name, input }] }) },
  { owner: "pi", entry: answer({ content: [{ type: "toolCall", id, name, arguments: input }] }) },
  { owner: "Gemini", entry: { role: "model", parts: [{ functionCall: { id, name, args: input } }] } },
  { owner: "Bedrock", entry: answer({ content: [{ toolUse: { toolUseId: id, name, input } }] }) },
];
