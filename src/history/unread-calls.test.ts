import { checkHistory, InputError, repairHistory } from "../index";
import { carriesCall } from "./unread-calls";

const prompt = { role: "user", content: "go" };
const chatCall = { id: "a", type: "function", function: { name: "ls", arguments: "{}" } };
const chat = [prompt, { role: "assistant", content: null, tool_calls: [chatCall] }];
const answer = (...content) => ({ role: "assistant", content });
const use = { type: "tool_use", id: "a", name: "ls", input: {} };
const result = { role: "user", content: [{ type: "tool_result", tool_use_id: "a", content: "ok" }] };

test.each([
  ["callId for call_id", [prompt, { type: "function_call", callId: "a", name: "ls", arguments: "{}" }], "messages[1]"],
  ["tool_call_ids", [...chat, { role: "tool", tool_call_ids: ["a"], content: "ok" }], "messages[2]"],
  ["toolCallId beside OpenAI's calls", [...chat, { role: "tool", toolCallId: "a", content: "ok" }], "messages[2]"],
  ["toolCalls", [prompt, { role: "assistant", content: "", toolCalls: [chatCall] }], ".toolCalls[0]"],
  ["a call with no function", [prompt, { ...answer(), tool_calls: [{ id: "a", name: "ls", args: {} }] }], "calls[0]"],
  ["blocks under parts", [prompt, { role: "assistant", parts: [use] }, result], ".parts[0]"],
  ["arguments for input", [prompt, answer({ ...use, input: undefined, arguments: {} }), result], ".content[0]"],
  ["an id of another name", [prompt, answer({ ...use, id: undefined, call_id: "a" }), result], ".content[0]"],
  ["a block of another name", [prompt, answer({ ...use, type: "toolInvocation" })], ".content[0]"],
  ["a new block with an id and a payload", [prompt, answer({ type: "act", callId: "a", args: {} })], ".content[0]"],
  ["a call in a user's message", [{ role: "user", content: [use] }, result], "messages[0]"],
  ["a result in a role of its own", [prompt, answer(use), { role: "observation", content: "ok" }], "messages[2]"],
  ["another format's result", [prompt, answer(use), { role: "tool", tool_call_id: "a", content: "" }], "messages[2]"],
  ["a call as a line of a transcript", [{ type: "tool_call", sessionId: "s", arguments: "{}" }], "messages[0]"],
])("%s is refused, with the place and the known formats", (_, history, place) => {
  for (const read of [checkHistory, repairHistory]) {
    expect(() => read(history)).toThrow(InputError);
    expect(() => read(history)).toThrow(place);
    expect(() => read(history)).toThrow(/known formats are .*anthropic.*openai-chat/);
  }
});

test("a format that is forced does not make another's calls readable", () => {
  expect(() => checkHistory(chat, { format: "anthropic" })).toThrow("messages[1], at .tool_calls[0]");
});

test.each([
  ["plain text", [prompt, { role: "assistant", content: "Use tool_calls and call_id." }]],
  ["a new type of block", [prompt, answer({ type: "hologram", tool_use_id: "a" }, use), result]],
  ["arguments that look like a call", [prompt, answer({ ...use, input: { tool_calls: [chatCall] } }), result]],
  ["fields that are empty", [prompt, { role: "assistant", content: "hi", function_call: null, tool_calls: null }]],
])("%s passes", (_, history) => {
  expect(checkHistory(history).findings).toEqual([]);
});

test.each([
  { hook_event_name: "BeforeTool", tool_name: "glob", tool_input: {} },
  { sessionId: "s", toolName: "bash", toolArgs: "{}" },
  { hook_event_name: "beforeShellExecution", command: "ls" },
  { hook_event_name: "beforeReadFile", file_path: "a" },
  { type: "item.started", item: { id: "item_1", type: "command_execution", command: "ls" } },
  { type: "item.completed", item: { type: "file_change", changes: [] } },
  { type: "assistant", message: { content: [{ type: "tool_use", id: "a" }] } },
  { properties: { part: { callID: "a", state: {} } } },
  { parts: [{ functionCall: { name: "a" } }] },
  { jsonrpc: "2.0", method: "tools/call", params: { name: "a" } },
  { event: "before", call: { name: "a", args: {} } },
  { agent_action_name: "pre_run_command", tool_info: { command_line: "ls" } },
])("%j carries a call", (line) => expect(carriesCall(line)).toBe(true));

test.each([
  { hook_event_name: "BrandNew", session_id: "s", prompt: "call the tool_name tool" },
  { type: "system", subtype: "init", tools: ["Bash"], mcp_servers: [{ name: "a", command: "node" }] },
  { role: "assistant", content: "Hello", tool_calls: [], function_call: null },
  { method: "tools/list" },
  { type: "session", version: 3, id: "s", cwd: "/p" },
])("%j carries none", (line) => expect(carriesCall(line)).toBe(false));

test("a call is found below any nesting", () => {
  let line = { toolName: "a" };
  for (let depth = 0; depth < 50_000; depth++) line = { inner: line };
  expect(carriesCall(line)).toBe(true);
});
