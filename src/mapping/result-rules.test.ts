import { createToolpact } from "../index";
import { compileResultRules } from "./result-rules";

const place = { source: "p.json", pointer: "/tools/0/result" };
const toolpact = createToolpact();
const mapped = (host, name, input, content, isError?) =>
  toolpact.mapping(host).resultToClaude({ name, input }, { content, ...(isError && { isError }) }, { cwd: "/repo" });
const file = { file_path: "/repo/a.ts" };
const window = { ...file, offset: 9, limit: 2 };
const search = { pattern: "x", path: "src", output_mode: "content" };
const glob = { pattern: "*.ts", path: "src" };
const piNote = "\n\n[5 more lines in file. Use offset=11 to continue.]";
const opencodeFile = (body) => `<path>/repo/a.ts</path>\n<type>file</type>\n<content>\n${body}\n</content>`;

test.each([
  ["pi", "Read", file, "one\r\n\r\nthree\r\n", "1\tone\n2\t\n3\tthree\n4\t"],
  ["pi", "Read", { ...file, offset: 0 }, "one", "1\tone"],
  ["pi", "Read", window, `a\nb${piNote}`, `9\ta\n10\tb${piNote}`],
  ["pi", "Read", file, "a\n\n[section]", "1\ta\n2\t\n3\t[section]"],
  ["pi", "Read", file, "", ""],
  ["pi", "Read", file, "Read image file [image/png]", "Read image file [image/png]"],
  ["pi", "Glob", glob, "a.ts\nlib/b.ts", "src/a.ts\nsrc/lib/b.ts"],
  ["pi", "Glob", { ...glob, path: "/repo/src/" }, "a.ts\n\n[1 results limit]", "src/a.ts\n\n[1 results limit]"],
  ["pi", "Glob", { ...glob, path: "../repository" }, "a.ts", "/repository/a.ts"],
  ["pi", "Glob", { pattern: "*" }, "a.ts", "a.ts"],
  ["pi", "Glob", glob, "src", "src/src"],
  ["pi", "Glob", glob, "No files found matching pattern", "No files found"],
  ["pi", "Grep", search, "a.ts-1- a\na.ts:2:   x:3: $&", "src/a.ts-1-a\nsrc/a.ts:2:  x:3: $&"],
  ["pi", "Grep", { ...search, path: "src/a.ts" }, "a.ts:2: x", "src/a.ts:2:x"],
  ["pi", "Grep", search, "No matches found", "No matches found"],
  ["opencode", "Read", file, opencodeFile("1: 7: a\n2: \n\n(End of file - total 2 lines)"), "1\t7: a\n2\t"],
  ["opencode", "Read", window, opencodeFile("9: a\n\n(Showing lines 9-9)"), "9\ta\n\n(Showing lines 9-9)"],
  ["opencode", "Read", file, "Image read successfully", "Image read successfully"],
  ["opencode", "Glob", glob, "/repo/src/a.ts\n/other/b.ts", "src/a.ts\n/other/b.ts"],
  [
    "opencode",
    "Grep",
    search,
    "Found 2 matches\n/repo/src/a.ts:\n  Line 2: x:\n\n\n/repo/src/b.ts:\n  Line 1: x\n",
    "src/a.ts:2:x:\nsrc/b.ts:1:x",
  ],
  ["gemini-cli", "Read", file, "a\nb", "1\ta\n2\tb"],
  [
    "gemini-cli",
    "Read",
    window,
    "\nIMPORTANT: The file content has been truncated.\nStatus: Showing lines 9-10 of 20 total lines.\nAction: Read on.\n\n--- FILE CONTENT (truncated) ---\na\nb",
    "9\ta\n10\tb\n\n[Showing lines 9-10 of 20 total lines. Read on with offset.]",
  ],
  ["gemini-cli", "Glob", glob, 'Found 1 file(s) matching "*.ts" within /repo/src:\n/repo/src/a.ts', "src/a.ts"],
  [
    "gemini-cli",
    "Grep",
    search,
    'Found 1 match for pattern "x" in path "src":\n---\nFile: a.ts\nL1- ---\nL2: x\n---',
    "src/a.ts-1----\nsrc/a.ts:2:x",
  ],
  ["gemini-cli", "Grep", search, 'Found 1 files with matches for pattern "x" in path "src":\na.ts', "src/a.ts"],
  [
    "gemini-cli",
    "Bash",
    { command: "x" },
    "<untrusted_context>\nOutput: Exit Code: 1\nok\nProcess Group PGID: 7\n</untrusted_context>",
    "Exit Code: 1\nok",
  ],
])("%s: %s %j, which gave %j", (host, name, input, content, expected) => {
  expect(mapped(host, name, input, content)).toEqual({ content: expected });
});

test("an error is neither numbered nor read as a path", () => {
  expect(mapped("pi", "Read", file, "ENOENT", true)).toEqual({ content: "ENOENT", isError: true });
  expect(mapped("pi", "Glob", glob, "Path not found", true)).toEqual({ content: "Path not found", isError: true });
});

test("an exit code in the text makes a failure", () => {
  const content = "<untrusted_context>\nOutput: no\nExit Code: 3\nProcess Group PGID: 7\n</untrusted_context>";
  expect(mapped("gemini-cli", "Bash", { command: "x" }, content)).toEqual({
    content: "Exit code 3\nno",
    isError: true,
  });
});

test("paths need no working folder, and follow a Windows one", () => {
  const translate = compileResultRules({ listing: {} }, place);
  const call = { name: "Glob", input: glob };
  expect(translate(call, { content: "./a.ts" }).content).toBe("src/a.ts");
  expect(translate(call, { content: "a.ts" }, { cwd: "C:\\repo" }).content).toBe("src\\a.ts");
  expect(compileResultRules({ listing: { from: "cwd" } }, place)(call, { content: "./src/a.ts" }).content).toBe(
    "src/a.ts",
  );
});

test("a bad expression is refused with its place", () => {
  expect(() => compileResultRules({ listing: { entry: "(" } }, place)).toThrow("/tools/0/result/listing/entry");
});

test("a Grep through the shell gives paths from the working folder, and leaves the matching text alone", () => {
  const call = { name: "Grep", input: { ...search, path: "/repo/src", "-A": 1 } };
  const content = "/repo/src/a.ts:1:x // /repo/b\n/repo/src/a.ts-2-a/../b\n--\n/repository/c.ts:1:x\n";
  expect(toolpact.mapping("pi").resultToClaude(call, { content }, { cwd: "/repo", hostTools: ["bash"] })).toEqual({
    content: "src/a.ts:1:x // /repo/b\nsrc/a.ts-2-a/../b\n--\n/repository/c.ts:1:x\n",
  });
});
