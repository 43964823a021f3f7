import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { jsonLines, scratch, toolpact } from "./run-cli";

const at = (second) => new Date(Date.UTC(2026, 0, 1, 0, 0, second)).toISOString();

/** A call of Claude Code, and its result unless it has no `end`. */
function round(sessionId, id, command, start, end?, result = {}, fields = {}) {
  const line = (type, second, block) => ({
    type,
    sessionId,
    cwd: "/p",
    timestamp: at(second),
    message: { role: type, content: [block] },
    ...fields,
  });
  const call = line("assistant", start, { type: "tool_use", id, name: "Bash", input: { command } });
  return end === undefined
    ? [call]
    : [call, line("user", end, { type: "tool_result", tool_use_id: id, content: "ok", ...result })];
}
const chat = [
  { role: "user", content: "Go." },
  { role: "assistant", tool_calls: [{ id: "call_0", type: "function", function: { name: "ls", arguments: "{}" } }] },
  { role: "tool", tool_call_id: "call_0", content: "a" },
];
const hook = (hook_event_name, fields = {}) => ({
  hook_event_name,
  session_id: "h",
  tool_use_id: "h1",
  tool_name: "Read",
  tool_input: { file_path: "/p/a" },
  ...fields,
});
const failed = { is_error: true, content: "Exit code 1\nError: \u0007boom" };
const RANDOM_ID = "toolu_01AbCdEfGhIjKlMnOpQrStUv";
const inSubagent = { isSidechain: true, agentId: "x", cwd: "/p/src" };
const geminiSession = (text) =>
  jsonLines([
    { sessionId: "g", projectHash: "h" },
    { id: "m1", timestamp: at(0), type: "user", content: [{ text }] },
    {
      id: "m2",
      timestamp: at(1),
      type: "gemini",
      toolCalls: [{ id: "g1", name: "read_file", args: { file_path: "/p/db/1.sql" } }],
    },
  ]);

const cwd = scratch({
  "day/a.jsonl": jsonLines([...round("a", RANDOM_ID, "make", 0, 5, failed), ...round("a", "t2", "sleep 9", 6)]),
  "day/a/subagents/agent-x.jsonl": jsonLines(round("a", "t3", "cat ../db/1.sql", 1, 2, failed, inSubagent)),
  "day/a/subagents/agent-x.meta.json": { agentType: "Explore" },
  // It resumes `a`, and has the result that `a` lacks.
  "day/b.jsonl": jsonLines([
    ...round("a", RANDOM_ID, "make", 20, 25, failed),
    ...round("a", "t2", "sleep 9", 6, 15),
    ...round("b", "t2", "sleep 9", 30, 31),
  ]),
  "day/chat-1.json": chat,
  "day/chat-2.json": chat,
  "day/empty.jsonl": "",
  "day/hooks/post.jsonl": jsonLines([hook("PostToolUse", { duration_ms: 7 })]),
  "day/hooks/pre.jsonl": jsonLines([hook("PreToolUse")]),
  "gemini/filed/.project_root": "/p\n",
  "gemini/filed/chats/s.jsonl": geminiSession("Go."),
  "gemini/told.jsonl": geminiSession("<session_context>\n- **Workspace Directories:**\n  - /p\n</session_context>"),
  "mixed/cut.json": JSON.stringify(chat).slice(0, -20),
  "mixed/orphan.json": [chat[0], chat[2]],
  "settings/settings.json": { theme: "dark" },
  "policy.json": { apiVersion: 1, kind: "policy", name: "p", rules: [{ id: "db", decision: "deny", path: "/db/**" }] },
});
symlinkSync(".", join(cwd, "day/loop"));
symlinkSync("b.jsonl", join(cwd, "day/latest.jsonl"));
symlinkSync("../day", join(cwd, "mixed/elsewhere"));
symlinkSync("gone", join(cwd, "mixed/gone.jsonl"));
const run = (...args) => toolpact(args, { cwd });

test("pairs lists each file of a folder once, and says what it passed over", () => {
  const { json, stderr, status } = run("pairs", "day", "day/a", "--json");
  expect(json.map((row) => [row.file, row.session_id, row.input_summary, row.status])).toEqual([
    ["day/a.jsonl", "a", "make", "failure"],
    ["day/a.jsonl", "a", "sleep 9", "in_progress"],
    ["day/a/subagents/agent-x.jsonl", "a", "cat ../db/1.sql", "failure"],
    ["day/b.jsonl", "a", "make", "failure"],
    ["day/b.jsonl", "a", "sleep 9", "success"],
    ["day/b.jsonl", "b", "sleep 9", "success"],
    ["day/chat-1.json", null, "", "ended"],
    ["day/chat-2.json", null, "", "ended"],
    ["day/hooks/pre.jsonl", "h", "/p/a", "success"],
  ]);
  expect(stderr).toBe(
    "toolpact: passed over day/empty.jsonl: the file is empty\n" +
      "toolpact: passed over 1 file with no session: day/a/subagents/agent-x.meta.json\n",
  );
  expect(status).toBe(0);
});

test("a folder's table names its file, even if there is only one", () => {
  expect(run("pairs", "day/a").stdout).toMatch(/^day\/a\/subagents\/agent-x.jsonl:\nTOOL/);
});

test("a summary counts a repeated call once, and calls that only share an id apart", () => {
  const [summary, ...others] = run("pairs", "day", "--summary", "--json").json;
  expect(others).toEqual([]);
  expect(summary).toMatchObject({ files: 7, calls: 7, failures: 2, repeats: 2 });
  expect(summary.tools).toEqual([
    { tool_name: "Bash", calls: 4, failures: 2, denials: 0, ended: 0, duration_ms: 16_000, timed_calls: 4 },
    { tool_name: "ls", calls: 2, failures: 0, denials: 0, ended: 2, duration_ms: null, timed_calls: 0 },
    { tool_name: "Read", calls: 1, failures: 0, denials: 0, ended: 0, duration_ms: 7, timed_calls: 1 },
  ]);
  expect(summary.commonest_failures).toMatchObject([{ count: 2, error: "Error: \u0007boom", input_summary: "make" }]);
  expect(summary.slowest_calls[0]).toMatchObject({ duration_ms: 9000, file: "day/b.jsonl", tool_use_id: "t2" });
});

test("a summary keeps the ends of long tool names, which tell them apart", () => {
  const server = "mcp__plugin_engineering_documentation-server__";
  const events = ["search", "fetch"].map((tool) => hook("PreToolUse", { tool_use_id: tool, tool_name: server + tool }));
  const { stdout } = toolpact(["pairs", "-", "--summary"], { input: jsonLines(events) });
  expect(stdout).toMatch(/^mcp__plugin\S*…\S*__search +1 /m);
  expect(stdout).toMatch(/^mcp__plugin\S*…\S*__fetch +1 /m);
});

test("a summary in the terminal escapes users' text, and shows no time where none is known", () => {
  const { stdout } = run("pairs", "day", "--summary");
  expect(stdout).toMatch(/^ls +2 +0 +0 +-$/m);
  expect(stdout).toContain("2  Bash  Error: \\u0007boom (first: make)");
});

test("what can't be read is reported, and the rest is summed up", () => {
  const { json, stderr, status } = run("pairs", "mixed", "settings", "--summary", "--json");
  expect(json[0].sessions_with_findings).toMatchObject([{ file: "mixed/orphan.json", errors: 1 }]);
  expect(stderr).toMatch(/mixed\/elsewhere: passed over, since it is a link to a folder/);
  expect(stderr).toMatch(/mixed\/cut.json: /);
  expect(stderr).toMatch(/mixed\/gone.jsonl: no such file/);
  expect(stderr).toMatch(/settings: the folder holds no history/);
  expect(status).toBe(2);
});

test("decide counts a repeated call once", () => {
  expect(run("decide", "--policy", "policy.json", "day").stdout).toMatch(/^7 calls: 1 deny, /m);
});

test("decide judges a subagent's calls and Gemini CLI's from their session's folder, and marks repeats", () => {
  const { json } = run("decide", "--policy", "policy.json", "--json", "day", "gemini");
  expect(json.filter(({ decision }) => decision?.rule === "db").map((row) => row.tool_use_id)).toEqual([
    "t3",
    "g1",
    "g1",
  ]);
  expect(json.filter(({ repeated }) => repeated).map((row) => row.tool_use_id)).toEqual([RANDOM_ID, "t2", "g1"]);
});

test("a stream's calls have the session of its header", () => {
  const stream = [
    { type: "thread.started", thread_id: "thread" },
    { type: "item.started", item: { id: "item_0", type: "command_execution", command: "ls", status: "in_progress" } },
  ];
  expect(toolpact(["pairs", "-", "--json"], { input: jsonLines(stream) }).json).toMatchObject([
    { file: "stdin", session_id: "thread" },
  ]);
});
