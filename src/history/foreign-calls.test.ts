import { checkHistory } from "../index";
import { findForeignCall } from "./foreign-calls";
import { NotAHistory } from "./stored-history";

const buried = (value) => Array.from({ length: 12 }).reduce((inner) => ({ type: "node", children: [inner] }), value);

test.each([
  { type: "tool_use", id: "a", name: "ls", input: {} },
  { kind: "tool.call", args: { path: "a" } },
  { toolCalls: [{ id: "a", function: { name: "ls" } }] },
  { functionCall: { name: "ls", args: {} } },
  { callID: "a", output: "a.txt" },
  { role: "tool", content: "a.txt" },
  { toolName: "ls", parameters: { path: "a" } },
  { tool: "ls", input: { path: "a" }, result: "a.txt" },
  { action: "run", args: { command: "ls" }, timestamp: 1 },
  { action: "ls", observation: "a.txt" },
  { id: "a", name: "ls", arguments: "{}" },
])("a call is found at any depth: %j", (call) => {
  expect(findForeignCall(buried(call))?.length).toBeGreaterThanOrEqual(24);
  expect(() => checkHistory([buried(call)])).toThrow(/a tool call or result in a spelling that no format knows/);
});

test.each([
  { hooks: { PreToolUse: [{ matcher: "Bash", hooks: [{ type: "command", command: "guard" }] }] } },
  { servers: [{ id: "files", name: "files", command: "npx", args: ["-y", "files"] }] },
  { tools: [{ type: "function", function: { name: "ls", parameters: { type: "object" } } }] },
  { properties: { tool_calls: { type: "array" }, tool_call_id: { type: "string" }, output: { type: "string" } } },
  { rules: [{ id: "no-rm", tool: "Bash", input: { command: "rm *" }, decision: "deny" }] },
  { ui: { toolCalls: "collapsed", toolResults: { maxLines: 5 } } },
  { rules: [{ examples: [{ tool_name: "Bash", tool_input: { command: "ls" } }] }] },
  { apiVersion: 1, kind: "dialect", fields: { tool_use_id: "/id", tool_name: "/name" } },
  { agentType: "Explore", toolUseId: "toolu_1", description: "Look around" },
  { steps: [{ name: "Build", action: "make", input: "src", source: "user" }] },
  { note: "the tool_use block had a tool_call_id", stats: { toolCalls: 3 } },
])("settings and notes hold no call: %j", (settings) => {
  expect(findForeignCall(buried(settings))).toBeUndefined();
  expect(() => checkHistory([settings])).toThrow(NotAHistory);
});

test("a body's calls are found beside a list that no format reads", () => {
  const body = { messages: [{ title: "Plan" }], log: [{ toolName: "ls", args: {} }] };
  expect(() => checkHistory(body)).toThrow("at .log[0]: a tool call");
  expect(() => checkHistory({ messages: body.messages })).toThrow(NotAHistory);
});
