import { jsonLines, scratch, toolpact } from "./run-cli";

const rowsOf = (file, options, ...flags) => toolpact(["timeline", file, "--json", ...flags], options).json;
const brief = (rows) =>
  rows.map(({ depth, label, call, details }) =>
    [">".repeat(depth) + label, call?.outcome, ...details.slice(1).map(({ text }) => text)].filter(Boolean).join(" "),
  );
const call = (id, name = "Bash", more) => ({
  type: "assistant",
  uuid: `c${id}`,
  message: { id: "m", content: [{ type: "tool_use", id, name, input: {} }] },
  ...more,
});
const result = (id, content, more) => ({
  type: "user",
  uuid: `r${id}`,
  message: { content: [{ type: "tool_result", tool_use_id: id, content }] },
  ...more,
});
const chained = (entries) =>
  jsonLines(
    entries.map((entry, index) => ({ parentUuid: entries[index - 1]?.uuid ?? null, sessionId: "s", ...entry })),
  );

test("a real transcript with parallel calls", () => {
  const calls = rowsOf("examples/parallel.transcript.jsonl").filter((row) => row.call);
  expect(calls.map(({ call, details }) => [call.outcome, details.at(-1).text.slice(0, 10)])).toEqual([
    ["success", "CANARY_A"],
    ["success", "1\tCANARY_B"],
    ["failure", "File does "],
  ]);
  expect(calls[1].call.end).toBeLessThan(calls[0].call.end);
});

test("a hook log with no timestamps has no times, and shows why a call has no result", () => {
  const [denied] = rowsOf("examples/denied.hooks.jsonl").filter((row) => row.call);
  expect([denied.call, denied.details.at(-1).text]).toEqual([
    { outcome: "no result", durationMs: null },
    "Denied by host",
  ]);
});

test("subagents stand under the calls that started them, to any depth", () => {
  const side = { isSidechain: true };
  const cwd = scratch({
    "s.jsonl": chained([call("a", "Agent"), call("b"), result("b", "two"), result("a", "one")]),
    "s/subagents/agent-x.jsonl": chained([
      call("c", "Agent", side),
      result("c", "three", { ...side, toolUseResult: { agentId: "y" } }),
    ]),
    "s/subagents/agent-x.meta.json": { toolUseId: "a" },
    "s/subagents/agent-y.jsonl": chained([call("d", "Read", side)]),
    "s/subagents/agent-z.jsonl": chained([call("e", "Glob", side)]),
  });
  expect(brief(rowsOf("s.jsonl", { cwd }))).toEqual([
    "Agent success one",
    ">Agent success three",
    ">>Read running",
    "Bash success two",
    "subagent",
    ">Glob running",
  ]);
});

test("a finding stands at its place, and each use of an id has its own result", () => {
  const rows = rowsOf("examples/broken.transcript.jsonl").filter((row) => row.call);
  expect(rows.map(({ findings }) => findings.map(({ rule }) => rule))).toEqual([[], ["invalid-id"]]);
  expect(rows[0].details.at(-1).text).not.toBe(rows[1].details.at(-1).text);
});

test("the Reorderer and the Pairer come from the container", () => {
  const cwd = scratch({
    "p.js":
      'module.exports = { apiVersion: 1, name: "p", pairer: { pair: () => [] }, reorderer: { reorder: (entries) => entries } }',
  });
  const input = chained([call("a"), call("b"), result("a", "one")]);
  expect(brief(rowsOf("-", { input }))).toEqual(["Bash success one", "Bash running"]);
  expect(brief(rowsOf("-", { input, cwd }, "--plugin", "./p.js"))).toEqual([
    "Bash unpaired",
    "Bash unpaired",
    "result",
  ]);
});

test("output stays text in the terminal", () => {
  const { stdout } = toolpact(["timeline", "-"], {
    input: chained([call("a", "\u001b]0;x\u0007"), result("a", "\u001b[2J\r\u009b\u202e")]),
  });
  expect(stdout.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
  expect(stdout).toContain("\\u001b[2J");
});

test("--html never overwrites its input", () => {
  expect(toolpact(["timeline", "s", "--html", "s"], { cwd: scratch({ s: chained([call("a")]) }) }).status).toBe(2);
});
