import { describeRepairLaws } from "../../test/repair-laws";
import { buildResponses } from "../../test/responses-builder";
import { UNKNOWN_OUTCOME } from "../conversation/placeholder";
import { checkHistory, repairHistory } from "../index";

const user = (content) => ({ role: "user", content });
const answer = { type: "message", role: "assistant", content: [{ type: "output_text", text: "Done." }] };
const call = (call_id, more?) => ({ type: "function_call", call_id, name: "soil", arguments: "{}", ...more });
const output = (call_id, more?) => ({ type: "function_call_output", call_id, output: "dry", ...more });
const reasoning = { type: "reasoning", id: "rs_1", summary: [] };
const found = (history, options?) =>
  checkHistory(history, options).findings.map(({ severity, rule }) => `${severity} ${rule}`);

describeRepairLaws("openai-responses", buildResponses);

const words = `Error: ${UNKNOWN_OUTCOME}`;
test.each([
  [call("a"), { type: "function_call_output", call_id: "a", output: words }],
  [call("a", { caller: { type: "program", caller_id: "p" } }), { caller: { type: "program", caller_id: "p" } }],
  [
    { type: "custom_tool_call", call_id: "a", name: "note", input: "" },
    { type: "custom_tool_call_output", call_id: "a", output: words },
  ],
  [
    { type: "local_shell_call", call_id: "a", action: { command: ["ls"] } },
    { type: "local_shell_call_output", id: "a", output: words },
  ],
  [
    { type: "shell_call", call_id: "a", action: { commands: ["ls"] } },
    { type: "shell_call_output", call_id: "a", output: [{ stderr: UNKNOWN_OUTCOME }] },
  ],
  [
    { type: "apply_patch_call", call_id: "a", operation: { type: "delete_file", path: "x" } },
    { type: "apply_patch_call_output", call_id: "a", status: "failed" },
  ],
  [
    { type: "computer_call", call_id: "a", actions: [{ type: "wait" }] },
    { type: "computer_call_output", call_id: "a", output: { type: "computer_screenshot" } },
  ],
  [
    { type: "tool_search_call", call_id: "a", execution: "client", arguments: {} },
    { type: "tool_search_output", call_id: "a", execution: "client", tools: [] },
  ],
])("an unanswered $type gets an output of its own family, right after it", (unanswered, made) => {
  const history = [user("Bed 2?"), unanswered, user("Again.")];
  expect(found(history)).toEqual(["error unanswered-call"]);
  const { messages } = repairHistory(history);
  expect(messages).toMatchObject([history[0], unanswered, made, history[2]]);
  expect(found(messages)).toEqual([]);
});

test.each([
  ["hosted tools", [reasoning, { type: "web_search_call", id: "ws_1", status: "completed" }, answer]],
  ["hosted tools with no id", [{ type: "web_search_call" }, { type: "web_search_call" }, answer]],
  ["a failed MCP call", [{ type: "mcp_call", id: "mcp_1", name: "a.b", arguments: "{}", error: "no" }]],
  [
    "an approval",
    [
      reasoning,
      { type: "mcp_approval_request", id: "mcpr_1", name: "a", arguments: "{}" },
      { type: "mcp_approval_response", approval_request_id: "mcpr_1", approve: true },
    ],
  ],
  [
    "a search that the provider ran",
    [
      { type: "tool_search_call", call_id: null, execution: "server", arguments: {} },
      { type: "tool_search_output", call_id: null, execution: "server", tools: [] },
    ],
  ],
  ["a program that is running", [{ type: "program", call_id: "p", code: "" }, call("a"), output("a")]],
  [
    "a program that has ended",
    [{ type: "program", call_id: "p" }, call("a"), output("a"), { type: "program_output", call_id: "p", result: "" }],
  ],
  ["a reference to a call", [reasoning, { type: "item_reference", id: "fc_1" }, output("a")]],
  ["a late output", [call("a"), user("Well?"), answer, output("a")]],
  ["an id in two turns", [call("a"), output("a"), call("a"), output("a")]],
  ["reasoning with no id, alone", [{ type: "reasoning", summary: [], encrypted_content: "x" }, user("Well?")]],
  ["an output with a name and no call", [answer, output(undefined, { name: "timer" })]],
  ["empty text", [call("a"), output("a", { output: "" }), user("")]],
])("%s: no fault", (_, items) => {
  expect(checkHistory([user("Go."), ...items])).toMatchObject({ format: "openai-responses", findings: [] });
});

test.each([
  ["error orphan-result", [output("a")]],
  ["error orphan-result", [{ type: "item_reference", id: "msg_1" }, output("a")]],
  ["error lone-reasoning", [reasoning, user("Well?")]],
  ["error missing-arguments", [call("a", { arguments: undefined }), output("a")]],
  ["error invalid-name", [call("a", { name: "soil.read" }), output("a")]],
  ["error invalid-id", [call("a".repeat(65)), output("a".repeat(65))]],
  ["warning duplicate-result", [call("a"), output("a"), output("a")]],
  ["warning displaced-result", [output("a"), call("a")]],
])("%s is found and mended", (finding, items) => {
  const history = [user("Go."), ...items];
  expect(found(history)).toEqual([finding]);
  expect(found(repairHistory(history).messages)).toEqual([]);
});

test("arguments that do not parse are mended only when that is asked for", () => {
  const history = [call("a", { arguments: '{"bed' }), output("a")];
  expect(found(history)).toEqual(["warning cut-off-arguments"]);
  expect(repairHistory(history).changes).toEqual([]);
  expect(found(repairHistory(history, { mend: ["cut-off-arguments"] }).messages)).toEqual([]);
});

test.each([{ previous_response_id: "resp_1" }, { conversation: "conv_1" }, { conversation: { id: "conv_1" } }])(
  "with %j, the server may hold an output's call",
  (fields) => {
    expect(found({ ...fields, input: [output("a")] })).toEqual([]);
    expect(found({ ...fields, input: [call("b"), user("Well?")] })).toEqual(["error unanswered-call"]);
  },
);

test("an input that is only text has no fault", () => {
  expect(found({ model: "gpt-5", input: "Hello." })).toEqual([]);
});

test("DeepSeek needs an output right after its call", () => {
  const input = [call("a"), user("Well?"), output("a")];
  expect(found({ model: "deepseek-flash", input })).toEqual(["error displaced-result"]);
});

test("an orphan screenshot stays a picture", () => {
  const orphan = { type: "computer_call_output", call_id: "a", output: { type: "computer_screenshot", file_id: "f" } };
  expect(repairHistory([orphan]).messages).toMatchObject([
    { role: "user", content: [{ type: "input_text" }, { type: "input_image", file_id: "f" }] },
  ]);
});

test.each([
  { type: "function_call", callId: "a", name: "soil", arguments: "{}" },
  { type: "function_call_result", callId: "a", output: { type: "text", text: "dry" } },
  { type: "shell_call", callId: "a", action: {} },
  { type: "program", callId: "a", code: "" },
  { type: "hosted_tool_call", name: "web_search_call" },
  { type: "later_call", call_id: "a" },
])("$type in another spelling is refused", (item) => {
  for (const format of [undefined, "openai-responses"])
    expect(() => checkHistory([answer, item], { format })).toThrow("a tool call or result in a spelling");
});
