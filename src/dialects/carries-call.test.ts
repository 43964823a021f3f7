import { carriesCall } from "./carries-call";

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
