import { readFileSync } from "node:fs";
import { join } from "node:path";
import { jsonLines, ROOT, scratch, toolpact } from "./run-cli";

const EXAMPLE = "examples/parallel.transcript.jsonl";
const pairsOf = (content, ...flags) => toolpact(["pairs", "-", ...flags], { input: content });
const at = (seconds) => `2026-01-01T00:00:0${seconds}.000Z`;
const call = (id, seconds, message = "m1") => ({
  type: "assistant",
  uuid: `call-${id}`,
  timestamp: at(seconds),
  message: { id: message, content: [{ type: "tool_use", id, name: "Bash", input: {} }] },
});
const result = (id, seconds) => ({
  type: "user",
  uuid: `result-${id}`,
  timestamp: at(seconds),
  message: { content: [{ type: "tool_result", tool_use_id: id }] },
});
const brief = ({ json }) => json.map((pair) => [pair.tool_use_id, pair.status, pair.duration_ms, pair.closed_by]);

test("a real transcript", () => {
  expect(brief(toolpact(["pairs", EXAMPLE, "--json"]))).toEqual([
    ["toolu_slow", "success", expect.any(Number), null],
    ["toolu_b", "success", 61, null],
    ["toolu_missing", "failure", 38, null],
  ]);
});

test("a denied call has no result, and is not running", () => {
  const { stdout } = toolpact(["pairs", "examples/denied.hooks.jsonl"]);
  expect(stdout).toMatch(/Bash +touch out.txt +no result/);
  expect(stdout).toContain("1 PermissionRequest");
});

test.each([
  ["lines written twice", [call("a", 1), result("a", 2), call("a", 1), result("a", 2)], [["a", "success", 1000, null]]],
  ["a result before its call", [result("a", 3), call("a", 1)], [["a", "success", 2000, null]]],
  ["a clock that ran backwards", [call("a", 3), result("a", 1)], [["a", "success", null, null]]],
  [
    "a call that the model went on from",
    [call("a", 1), call("b", 2, "m2")],
    [
      ["a", "in_progress", null, "Stop"],
      ["b", "in_progress", null, null],
    ],
  ],
  [
    "call-started beside its call",
    [{ type: "call-started", sessionId: "s", toolUseId: "a" }, call("a", 1), result("a", 2)],
    [["a", "success", 1000, null]],
  ],
  [
    "call-started alone",
    [{ type: "call-started", sessionId: "s", toolUseId: "a", name: "Write" }],
    [["a", "in_progress", null, null]],
  ],
  [
    "a copy of a sent message",
    [call("a", 1), result("a", 2), { ...call("a", 1), type: "api-request-blob", uuid: undefined }],
    [["a", "success", 1000, null]],
  ],
])("a transcript with %s", (_, entries, expected) => {
  expect(brief(pairsOf(jsonLines(entries), "--json"))).toEqual(expected);
});

test("a line that does not parse is reported by number, and reading goes on", () => {
  const run = pairsOf(`{"type":"us\n${jsonLines([call("a", 1)])}{"torn\n${jsonLines([result("a", 2)])}`, "--json");
  expect(run.stderr).toMatch(/stdin: line 1: not valid JSON.*\n.*line 3: not valid JSON/);
  expect(brief(run)).toEqual([["a", "success", 1000, null]]);
});

describe("a file as people save it", () => {
  const text = readFileSync(join(ROOT, EXAMPLE), "utf8").replace('"go"', '"g\u2028o"');
  const clean = toolpact(["pairs", EXAMPLE]).stdout;
  test.each([
    ["BOM", "\ufeff" + text],
    ["CRLF and blank lines", "\r\n" + text.replaceAll("\n", "\r\n \r\n")],
    ["no final newline", text.trimEnd()],
    ["UTF-16LE", Buffer.from("\ufeff" + text, "utf16le")],
    ["UTF-16BE", Buffer.from("\ufeff" + text, "utf16le").swap16()],
    [
      "an indented array",
      JSON.stringify(
        text
          .trim()
          .split("\n")
          .map((line) => JSON.parse(line)),
        null,
        2,
      ),
    ],
    ["a line longer than a chunk", text.replace("g\u2028o", "é".repeat(1_500_000))],
  ])("%s", (_, content) => {
    expect(toolpact(["pairs", "file"], { cwd: scratch({ file: content }) })).toMatchObject({
      status: 0,
      stdout: clean,
      stderr: "",
    });
  });
});

test.each([
  ["", "the file is empty"],
  [Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0, 1]), "binary"],
  ["some,words\n1,2\n", "line 1: not JSON"],
  ['{"name":"x"}', "is JSON, but"],
  ["[".repeat(100_000) + "]".repeat(100_000), "nested deeper than the limit"],
])("unreadable input %# names its cause", (content, cause) => {
  expect(pairsOf(content)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
});

test("a missing file does not stop the others", () => {
  const run = toolpact(["pairs", "missing.jsonl", EXAMPLE, "--json"]);
  expect(run).toMatchObject({ status: 2, stderr: "toolpact: missing.jsonl: no such file or folder\n" });
  expect(run.json).toHaveLength(3);
});

test("control characters stay text", () => {
  const event = {
    hook_event_name: "PreToolUse",
    tool_use_id: "a",
    tool_name: "\u009b2J",
    tool_input: { command: "\u001b[31m\nx" },
  };
  for (const flags of [[], ["--json"]])
    expect(pairsOf(jsonLines([event]), ...flags).stdout.replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
});

test("pi's events need no flag, and a stored pairer pack in pi's names still pairs them", () => {
  const feed = jsonLines([
    { type: "session", id: "s" },
    { type: "agent_start" },
    { type: "tool_execution_start", toolCallId: "a", toolName: "read" },
    { type: "tool_execution_end", toolCallId: "a", isError: true },
  ]);
  const cwd = scratch({
    "own.json": {
      apiVersion: 1,
      kind: "pairer",
      name: "own",
      fields: { kind: ["type"], id: ["toolCallId"], tool: ["toolName"] },
      starts: ["tool_execution_start"],
      ends: [{ event: "tool_execution_end", when: { isError: true }, status: "failure" }],
    },
  });
  for (const flags of [[], ["--plugin", "./own.json"]])
    expect(brief(toolpact(["pairs", "-", "--json", ...flags], { cwd, input: feed }))).toEqual([
      ["a", "failure", null, null],
    ]);
});

test("a call that no dialect knows is refused, even if the container's Pairer knows it", () => {
  const input = jsonLines([
    { hook_event_name: "SessionStart", session_id: "s" },
    { hook_event_name: "Begin", tool_name: "read", ticket: "a" },
    { hook_event_name: "Finish", tool_name: "read", ticket: "a" },
  ]);
  expect(pairsOf(input)).toMatchObject({ status: 2, stderr: expect.stringMatching(/line 2: .*no dialect knows/) });
  const cwd = scratch({
    "p.json": {
      apiVersion: 1,
      kind: "pairer",
      name: "p",
      fields: { kind: ["hook_event_name"], id: ["ticket"], tool: ["tool_name"] },
      starts: ["Begin"],
      ends: [{ event: "Finish", status: "success" }],
    },
  });
  const run = toolpact(["pairs", "-", "--json", "--plugin", "./p.json"], { cwd, input });
  expect(run).toMatchObject({ status: 2, stderr: expect.stringMatching(/line 2: .*A plugin can add one/) });
});

test.each([["--plugin", "./plugin.js"], ["--plugin=./plugin.js"]])(
  "a plugin that is code shares the command's container: %s",
  (...flags) => {
    const plugin = `
      const { PAIRER } = require(${JSON.stringify(ROOT)});
      const { container } = require(${JSON.stringify(require.resolve("tsyringe"))});
      container.register(PAIRER, { useValue: { pair: () => [] } });
      module.exports = { apiVersion: 1, name: "global" };`;
    const cwd = scratch({ "plugin.js": plugin });
    const { status, stdout } = toolpact(["pairs", join(ROOT, EXAMPLE), ...flags], { cwd });
    expect([status, stdout]).toEqual([0, "0 calls\n"]);
  },
);
