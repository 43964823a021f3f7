import { buildCodex, buildOldCodex, rolloutOf } from "../../../test/codex-builder";
import { describeRepairLaws } from "../../../test/repair-laws";
import { checkHistory, repairHistory } from "../../index";
import { codex } from "./format";

const prompt = { type: "message", role: "user", content: [{ type: "input_text", text: "Go." }] };
const call = { type: "function_call", call_id: "a", name: "exec_command", arguments: "{}" };
const output = { type: "function_call_output", call_id: "a", output: "ok" };
const found = (lines) => checkHistory(lines).findings.map(({ severity, rule }) => `${severity} ${rule}`);

describeRepairLaws("codex", buildCodex);
describe("with bare items", () => describeRepairLaws("codex", buildOldCodex));

test("a missing output is a warning, and its new line takes no other line's ordinal", () => {
  const lines = rolloutOf([prompt, call, prompt]);
  expect(found(lines)).toEqual(["warning unanswered-call"]);
  const { messages } = repairHistory(lines);
  expect(messages.toSpliced(4, 1)).toEqual(lines);
  expect(messages[4]).toEqual({
    timestamp: lines[3].timestamp,
    type: "response_item",
    payload: { ...output, output: expect.stringContaining("unknown") },
  });
});

test("an old rollout gets a bare output, and a local shell call that of a function", () => {
  const shell = { type: "local_shell_call", call_id: "a", action: { command: ["ls"] } };
  const repaired = repairHistory([...buildOldCodex([]), prompt, shell, prompt]);
  expect(repaired.messages[3]).toEqual({ ...output, output: expect.stringContaining("unknown") });
});

test("an orphan output, which Codex drops, is an error until a compaction replaces it", () => {
  const lines = rolloutOf([prompt, output]);
  expect(found(lines)).toEqual(["error orphan-result"]);
  expect(found([...lines, { type: "compacted", payload: { message: "", replacement_history: [prompt] } }])).toEqual([]);
});

test.each([
  [
    "code mode's second output",
    [
      { type: "custom_tool_call", call_id: "a", name: "exec", input: "notify('half way')" },
      { type: "custom_tool_call_output", call_id: "a", output: "done" },
      { type: "custom_tool_call_output", call_id: "a", name: "exec", output: "half way" },
    ],
  ],
  ["a snapshot", [call, { type: "ghost_snapshot", ghost_commit: { id: "1" } }, output]],
  ["reasoning that was interrupted", [{ type: "reasoning", id: "rs_1", summary: [] }, prompt]],
  [
    "metadata that speaks of a tool",
    [{ ...prompt, internal_chat_message_metadata_passthrough: { items: [{ provenance: { type: "tool" } }] } }],
  ],
])("%s is no fault", (_, items) => {
  expect(found(rolloutOf([prompt, ...items]))).toEqual([]);
});

test("a call of an unknown kind is refused", () => {
  expect(() => checkHistory(rolloutOf([{ type: "later_call", call_id: "a" }]))).toThrow("in a spelling");
});

test.each([
  ["event_msg", { type: "item_completed", item: { type: "CommandExecution", id: "a", status: "failed" } }, true],
  ["event_msg", { type: "item_completed", item: { id: "a", status: "completed", exit_code: 0 } }, false],
  ["event_msg", { type: "exec_command_end", call_id: "a", exit_code: 2 }, true],
  ["event_msg", { type: "patch_apply_end", call_id: "a", success: false }, true],
  ["event_msg", { type: "mcp_tool_call_end", call_id: "a", result: { Ok: { isError: true } } }, true],
  ["event_msg", { type: "mcp_tool_call_end", call_id: "a", result: { Err: "gone" } }, true],
  ["response_item", { ...output, output: '{"output":"","metadata":{"exit_code":1}}' }, true],
  ["response_item", { ...output, output: '{"output":"","metadata":{"exit_code":0}}' }, false],
  ["response_item", { ...output, output: [{ type: "input_text", text: "Script failed\nWall time 0.1" }] }, true],
  ["response_item", { ...output, output: "Exit code: 2\nWall time: 0 seconds" }, true],
  ["response_item", { ...output, output: "Chunk ID: d1\nWall time: 0 seconds\nProcess exited with code 1" }, true],
  ["response_item", { ...output, output: "Exit code: 0\nWall time: 0 seconds\nOutput:\nExit code: 2" }, false],
  ["response_item", { ...output, output: "Command blocked by PreToolUse hook: not allowed" }, true],
  ["response_item", { ...output, output: "apply_patch verification failed: Failed to find expected lines" }, true],
  ["response_item", { ...output, output: "unsupported call: nope" }, true],
  ["response_item", { ...output, output: "failed to parse function arguments: EOF" }, true],
  ["response_item", { ...output, output: "patch rejected by user" }, true],
  ["response_item", { ...output, output: "Exit code: 0\nWall time: 0 seconds\nOutput:\nunsupported call: x" }, false],
])("%s %j tells of a failure: %s", (type, payload, failed) => {
  const { parts } = codex.read({ type, payload });
  expect(parts.some((part) => part.type === "result" && part.id === "a" && part.isError)).toBe(failed);
});

test("a timeline gets a second output as a note", () => {
  const shown = (payload) => codex.display({ type: "response_item", payload });
  expect(shown({ type: "custom_tool_call_output", call_id: "a", name: "exec", output: "half way" })).toEqual({
    type: "system",
    subtype: "output",
    content: "half way",
  });
});
