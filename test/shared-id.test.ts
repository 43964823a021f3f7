import { jsonLines, toolpact } from "./run-cli";

const use = (name, input) => ({ type: "tool_use", id: "a", name, input });
const success = { type: "tool_result", tool_use_id: "a", content: "done" };
const failure = { type: "tool_result", tool_use_id: "a", content: "failed", is_error: true };
const edit = (new_string) => use("Edit", { file_path: "x", old_string: "a", new_string });

function history(...calls) {
  return JSON.stringify([
    { role: "user", content: "go" },
    { role: "assistant", content: calls },
    { role: "user", content: [success, failure] },
  ]);
}

function line(type, seconds, ...content) {
  const timestamp = `2026-01-01T00:00:0${seconds}.000Z`;
  return { type, uuid: `u${seconds}`, timestamp, message: { id: "m", role: type, content } };
}

const transcript = jsonLines([
  line("assistant", 0, edit("b"), edit("c")),
  line("user", 1, success),
  line("user", 3, failure),
]);

describe.each([
  ["two tools", history(use("Read", { file_path: "x" }), use("Bash", { command: "make" }))],
  ["two inputs with one summary", history(edit("b"), edit("c"))],
  ["one line of a transcript", transcript],
])("calls that share an id in one turn: %s", (_name, input) => {
  test("pairs gives each its own outcome", () => {
    const { json } = toolpact(["pairs", "-", "--json"], { input });
    expect(json.map((pair) => pair.status)).toEqual(["success", "failure"]);
  });

  test("and so does timeline", () => {
    expect(toolpact(["timeline", "-"], { input }).stdout).toContain("2 calls: 1 success, 1 failure");
  });
});

test("each has its own duration", () => {
  const { json } = toolpact(["pairs", "-", "--json"], { input: transcript });
  expect(json.map((pair) => pair.duration_ms)).toEqual([1000, 3000]);
});

test("a call that is written twice is one call", () => {
  expect(toolpact(["pairs", "-", "--json"], { input: history(edit("b"), edit("b")) }).json).toHaveLength(1);
});
