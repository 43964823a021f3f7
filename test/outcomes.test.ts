import { readFileSync } from "node:fs";
import { join } from "node:path";
import { eventsOfHistory } from "./history-events";
import { createToolpact, emitSpans, pairToolEvents } from "../src/index";
import { statusOf } from "../src/timeline/call-summary";
import { rolloutOf } from "./codex-builder";
import { jsonLines, scratch, toolpact } from "./run-cli";

const { formats } = createToolpact();
const misread = (name) => JSON.parse(readFileSync(join(__dirname, "misread", `${name}.json`), "utf8")).input;

function pairsOf(name, entries) {
  const format = formats.find((one) => one.name === name);
  return pairToolEvents(eventsOfHistory({ source: name, formats, format, entries, placeOf: String }));
}
const endingOf = (pair) => (pair.post.toolpact_outcome === "denied" ? "denied" : statusOf(pair));

describe("a Codex rollout", () => {
  const call = { type: "function_call", call_id: "a", name: "exec_command", arguments: "{}" };
  const outputOf = (output) => ({ type: "function_call_output", call_id: "a", output });
  const pairWith = (output) => pairsOf("codex", rolloutOf([call, outputOf(output)]))[0];
  const chunk = (state) => `Chunk ID: 0a\nWall time: 0.5000 seconds\n${state}\nOriginal token count: 3\nOutput:\n`;
  const script = (state) => [{ type: "input_text", text: `Script ${state}\nWall time 0.3 seconds\nOutput:\n` }];

  test.each([
    ['{"output":"","metadata":{"exit_code":0,"duration_seconds":4.9}}', "success", 4900],
    ['{"output":"","metadata":{"exit_code":124,"duration_seconds":0.0}}', "failure", 0],
    ['{"output":"cut off', "ended", null],
    ["Exit code: 0\nWall time: 2.5 seconds\nOutput:\nExit code: 1", "success", 2500],
    ["Exit code: -1\nWall time: 1 seconds\nTotal output lines: 9\nOutput:\n", "failure", 1000],
    [chunk("Process exited with code 0") + "Process exited with code 1", "success", 500],
    [chunk("Process running with session ID 7") + "Process exited with code 0", "ended", 500],
    [`Command: sh -c 'cat <<E\nExit code: 0\nOutput:\nE'\n${chunk("Process exited with code 2")}`, "failure", 500],
    ["Wall time: 0.0000 seconds\nOutput:\nExit code: 1\nWall time: 0.1 seconds\nOutput:\n", "failure", 100],
    ["Wall time: 0.0020 seconds\nOutput:\nan MCP server's answer", "ended", 2],
    [script("completed"), "success", 300],
    [script("failed"), "failure", 300],
    [script("terminated"), "failure", 300],
    [script("running with cell ID 2"), "ended", 300],
    ["Wall time: 0.6 seconds\naborted by user", "failure", 600],
    ["aborted by user after 3.0s", "failure", 3000],
    ["aborted", "failure", null],
    ["failed in sandbox MacosSeatbelt with execution error: sandbox denied exec error", "failure", null],
    ["execution error: No such file", "failure", null],
    ["retry failed: gone", "failure", null],
    ["error: invalid patch", "failure", null],
    ["command timed out after 1000 milliseconds", "failure", null],
    ["write_stdin failed: Unknown process id 3", "failure", null],
    ["exec command rejected by user", "denied", null],
    ["patch rejected: writing outside of the project", "denied", null],
    ["user rejected MCP tool call", "denied", null],
    ["Tool call blocked by PreToolUse hook: no", "denied", null],
    ["Plan updated", "success", null],
    ["Success. Updated the following files:\nM a.txt\n", "success", null],
    ["a wording of some later version", "ended", null],
    ["", "ended", null],
  ])("the output %j is %s, after %s ms", (output, ending, duration) => {
    const pair = pairWith(output);
    expect([endingOf(pair), pair.duration_ms]).toEqual([ending, duration]);
  });

  test("an event settles the one call that it tells of, before its output or after, and a failure wins", () => {
    const item = (payload) => ({ type: "response_item", payload });
    const event = (status) => ({ type: "event_msg", payload: { type: "item_completed", item: { id: "a", status } } });
    const [asked, silent] = [item(call), item(outputOf("x"))];
    const lines = [
      [asked, event("completed"), silent],
      [asked, silent],
      [asked, silent, event("failed")],
      [asked, event("declined"), silent],
      [asked, event("completed"), item(outputOf("aborted"))],
    ];
    expect(pairsOf("codex", lines.flat()).map(endingOf)).toEqual(["success", "ended", "failure", "denied", "failure"]);
  });

  test("codex-failures: no call is a success", () => {
    const { json } = toolpact(["pairs", "--json", "-"], { input: jsonLines(misread("codex-failures")) });
    expect(json.map(({ status }) => status)).toEqual(["failure", "failure", "failure"]);
  });

  test("codex-2025-shell: the call took 4.9 s", () => {
    const { stdout } = toolpact(["timeline", "-"], { input: jsonLines(misread("codex-2025-shell")) });
    expect(stdout).toContain("1 call: 1 success; 4.9 s in all");
  });

  test("the timeline shows an output's blocks as text", () => {
    const output = [
      { type: "input_text", text: "ok" },
      { type: "input_image", image_url: "data:" },
    ];
    const input = jsonLines([
      { type: "function_call", call_id: "a", name: "exec", arguments: "{}" },
      { type: "function_call_output", call_id: "a", output },
    ]);
    expect(toolpact(["timeline", "--json", "-"], { input }).json[0].details[1].text).toBe("ok\n[image]");
  });

  test("the timeline marks a denial that the format reports", () => {
    const input = jsonLines(rolloutOf([call, outputOf("user rejected MCP tool call")]));
    expect(toolpact(["timeline", "--json", "-"], { input }).json.at(-1).marks).toEqual(["denied"]);
  });

  test("a span says that an outcome is unreported", () => {
    const startSpan = jest.fn(() => ({ setStatus() {}, end() {} }));
    emitSpans([pairWith("x")], { startSpan });
    expect(startSpan.mock.calls[0][1].attributes["toolpact.outcome"]).toBe("unreported");
  });
});

describe("in other formats, a success needs evidence too", () => {
  const responses = (type, fields) => [
    { type, call_id: "a", name: "t", arguments: "{}" },
    { type: `${type}_output`, call_id: "a", output: "x", ...fields },
  ];
  const bedrock = (status) => [
    { role: "assistant", content: [{ toolUse: { toolUseId: "a", name: "t", input: {} } }] },
    { role: "user", content: [{ toolResult: { toolUseId: "a", content: [{ text: "x" }], status } }] },
  ];
  const gemini = (name, response) => [
    { role: "model", parts: [{ functionCall: { id: "a", name, args: {} } }] },
    { role: "user", parts: [{ functionResponse: { id: "a", name, response } }] },
  ];
  const ui = (fields) => [
    {
      role: "assistant",
      parts: [{ type: "tool-t", toolCallId: "a", state: "output-available", input: {}, ...fields }],
    },
  ];
  const codeRun = (return_code) => [
    {
      role: "assistant",
      content: [
        { type: "server_tool_use", id: "a", name: "bash_code_execution", input: {} },
        { type: "bash_code_execution_tool_result", tool_use_id: "a", content: { type: "x_result", return_code } },
      ],
    },
  ];
  const chat = [
    { role: "assistant", tool_calls: [{ id: "a", type: "function", function: { name: "t", arguments: "{}" } }] },
    { role: "tool", tool_call_id: "a", content: "x" },
  ];

  test.each([
    ["openai-chat", "ended", chat],
    ["openai-responses", "ended", responses("function_call", { status: "completed" })],
    ["openai-responses", "success", responses("apply_patch_call", { status: "completed" })],
    ["openai-responses", "success", responses("shell_call", { output: [{ outcome: { exit_code: 0 } }] })],
    ["openai-responses", "ended", [{ type: "web_search_call", id: "a" }]],
    ["bedrock", "ended", bedrock(undefined)],
    ["bedrock", "success", bedrock("success")],
    ["gemini", "success", gemini("t", { output: "x" })],
    ["gemini", "ended", gemini("t", { result: "x" })],
    ["gemini", "ended", gemini("run_shell_command", { output: "Exit Code: 1" })],
    ["ai-sdk-ui", "success", ui({ output: "x" })],
    ["ai-sdk-ui", "ended", ui({ output: "x", preliminary: true })],
    ["ai-sdk-ui", "failure", ui({ output: { content: [], isError: true } })],
    ["anthropic", "success", codeRun(0)],
    ["anthropic", "failure", codeRun(1)],
  ])("%s: %s (%#)", (name, ending, entries) => {
    expect(pairsOf(name, entries).map(endingOf)).toEqual([ending]);
  });
});

describe("a hook log", () => {
  const event = (hook_event_name, tool_use_id, more) => ({ hook_event_name, tool_use_id, tool_name: "Bash", ...more });
  const batch = (id) => ({ hook_event_name: "PostToolBatch", tool_calls: [{ tool_use_id: id, tool_name: "Bash" }] });
  const torn = '{"hook_event_name":"PostToolUse","tool_use_id":"a","tool_resp\n';

  test("shows a torn line at its place, and does not take the lost post for a denial", () => {
    const log =
      jsonLines([event("PreToolUse", "a")]) + torn + jsonLines([batch("a"), event("PreToolUse", "b"), batch("b")]);
    const cwd = scratch({ "log.jsonl": log + torn });
    const { json } = toolpact(["timeline", "--json", "log.jsonl"], { cwd });
    expect(json.map(({ label, marks }) => [label, marks])).toEqual([
      ["Bash", undefined],
      ["torn line", undefined],
      ["Bash", ["denied"]],
      ["torn line", undefined],
    ]);
    toolpact(["timeline", "--html", "page.html", "log.jsonl"], { cwd });
    expect(readFileSync(join(cwd, "page.html"), "utf8")).toContain("log.jsonl: line 2: not valid JSON");
  });

  test.each([
    ["42", 42],
    [" 1.5", 1.5],
    ["0", 0],
    ["", null],
    ["soon", null],
  ])("the duration %j is %s", (duration_ms, right) => {
    const [pair] = pairToolEvents([event("PreToolUse", "a"), event("PostToolUse", "a", { duration_ms })]);
    expect(pair.duration_ms).toBe(right);
  });
});

describe("a denial that a format reports", () => {
  const claude = (content, more) => [
    { type: "assistant", message: { content: [{ type: "tool_use", id: "a", name: "Bash", input: {} }] } },
    {
      type: "user",
      message: { content: [{ type: "tool_result", tool_use_id: "a", content, is_error: true }] },
      ...more,
    },
  ];
  const refusal = "The user doesn't want to proceed with this tool use.";
  const gemini = (error) => [
    { role: "model", parts: [{ functionCall: { id: "a", name: "ls", args: {} } }] },
    { role: "user", parts: [{ functionResponse: { id: "a", name: "ls", response: { error } } }] },
  ];
  const pi = (text) => [
    { role: "assistant", content: [{ type: "toolCall", id: "a", name: "ls", arguments: {} }] },
    { role: "toolResult", toolCallId: "a", content: [{ type: "text", text }], isError: true },
  ];
  const sdk = (output) => [
    { role: "assistant", content: [{ type: "tool-call", toolCallId: "a", toolName: "ls", input: {} }] },
    { role: "tool", content: [{ type: "tool-result", toolCallId: "a", toolName: "ls", output }] },
  ];

  test.each([
    ["claude-code", "denied", claude("No.", { permissionDecision: { decision: "reject" } })],
    ["claude-code", "denied", claude([{ type: "text", text: refusal }])],
    ["claude-code", "tool_error", claude(refusal, { permissionDecision: { decision: "accept" } })],
    ["claude-code", "tool_error", claude(refusal, { toolCallEnded: "stopped_during_run" })],
    ["gemini", "denied", gemini("Tool execution blocked: no")],
    ["gemini", "tool_error", gemini("No such file")],
    ["pi", "denied", pi("Tool execution was blocked")],
    ["pi", "tool_error", pi("No such file")],
    ["ai-sdk", "denied", sdk({ type: "execution-denied" })],
    ["ai-sdk", "tool_error", sdk({ type: "error-text", value: "No such file" })],
  ])("in %s gives a span the error %s", (format, expected, entries) => {
    const startSpan = jest.fn(() => ({ setStatus() {}, end() {} }));
    emitSpans(pairsOf(format, entries), { startSpan });
    expect(startSpan.mock.calls).toMatchObject([[expect.any(String), { attributes: { "error.type": expected } }]]);
  });

  test("is the same in pairs and in the timeline", () => {
    const input = jsonLines(claude(refusal));
    expect(toolpact(["pairs", "--json", "-"], { input }).json).toMatchObject([{ status: "failure", denied: true }]);
    expect(toolpact(["timeline", "--json", "-"], { input }).json).toMatchObject([{ call: { outcome: "denied" } }]);
  });
});
