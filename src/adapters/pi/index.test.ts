import {
  mapClaudeToolNameToPi,
  mapPiToolNameToClaude,
  TOOL_MAPPINGS,
  translateClaudeArgsToPi,
  translatePiArgsToClaude,
} from "./index";

test("names", () => {
  expect(TOOL_MAPPINGS.map(({ claude, host }) => `${claude} ${host}`)).toEqual([
    "Read read",
    "Write write",
    "Edit edit",
    "Bash bash",
    "Grep grep",
    "Glob find",
  ]);
  expect(["Glob", "constructor"].map(mapClaudeToolNameToPi)).toEqual(["find", "constructor"]);
  expect(["find", "glob", "ls"].map(mapPiToolNameToClaude)).toEqual(["Glob", "Glob", "ls"]);
});

test.each([
  ["Read", { file_path: "/a", pages: "1", more: 1 }, { path: "/a", pages: "1", more: 1 }],
  ["Bash", { command: "ls", timeout: 1500, description: "List" }, { command: "ls", timeout: 1.5 }],
  ["Grep", { pattern: "x", head_limit: 3, output_mode: "count" }, { pattern: "x", limit: 3, output_mode: "count" }],
  [
    "Edit",
    { file_path: "/a", old_string: "", new_string: "b" },
    { path: "/a", old_string: "", edits: [{ newText: "b" }] },
  ],
  [
    "Edit",
    { file_path: "/a", old_string: "a", new_string: "b", replace_all: true },
    { path: "/a", edits: [{ oldText: "a", newText: "b" }], replace_all: true },
  ],
  ["Other", { file_path: "/a" }, { file_path: "/a" }],
])("%s to pi, case %#", (name, args, expected) => {
  expect(translateClaudeArgsToPi(name, args)).toEqual(expected);
});

test("several edits pass unchanged", () => {
  const edits = [
    { oldText: "a", newText: "b" },
    { oldText: "c", newText: "d" },
  ];
  expect(translatePiArgsToClaude("edit", { path: "/a", edits })).toEqual({ file_path: "/a", edits });
  expect(translatePiArgsToClaude("edit", { path: "/a", edits: edits.slice(1) })).toEqual({
    file_path: "/a",
    old_string: "c",
    new_string: "d",
  });
});
