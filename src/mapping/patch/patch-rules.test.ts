import fc from "fast-check";
import { patchToClaude, patchToHost } from "./patch-rules";

const RUNS = { seed: 1, numRuns: 500 };
const PIECES = ["a", " ", "\n", "\n", "\r", "+", "-", "@@", "EOF", "*** End Patch", "*** Delete File: b", "\u2028"];
const texts = fc.array(fc.constantFrom(...PIECES), { maxLength: 8 }).map((pieces) => pieces.join(""));
const patchOf = (...lines) => ["*** Begin Patch", ...lines, "*** End Patch"].join("\n");
const write = (file_path, content) => ({ name: "Write", input: { file_path, content } });
const edit = (old_string, new_string, more = {}) => ({
  name: "Edit",
  input: { file_path: "a", old_string, new_string, ...more },
});
const pathsOf = (text, context?) => patchToClaude(text, context).calls.map(({ input }) => input.file_path);

test("no path or content can make a patch touch another file", () => {
  const calls = fc.oneof(
    fc.tuple(texts, texts).map(([path, content]) => write(path, content)),
    fc.tuple(texts, texts, texts).map(([file_path, before, after]) => edit(before, after, { file_path })),
  );
  fc.assert(
    fc.property(calls, (call) => {
      const { input, unsupported } = patchToHost(call, "input");
      if (input) expect(pathsOf(input.input)).toEqual([call.input.file_path]);
      else expect(unsupported).toHaveLength(1);
    }),
    RUNS,
  );
});

test("a Write with no note comes back as it was", () => {
  fc.assert(
    fc.property(texts, (text) => {
      const call = write("a", `${text}\n`);
      const { input, lossy } = patchToHost(call, "input");
      fc.pre(lossy.length === 0);
      expect(patchToClaude(input.input as string)).toEqual({ calls: [call], lossy: [], unsupported: [] });
    }),
    RUNS,
  );
});

test("a patch that is read at all names the file of each header", () => {
  const lines = fc.constantFrom(
    "*** Add File: a",
    "*** Delete File: b",
    "*** Update File: c",
    "@@",
    "+x",
    "-x",
    "",
    "?",
  );
  fc.assert(
    fc.property(fc.array(lines, { maxLength: 6 }), (body) => {
      const text = patchOf(...body);
      fc.pre(patchToClaude(text).unsupported.length === 0);
      const headers = body.filter((line) => line.startsWith("***"));
      expect(new Set(pathsOf(text))).toEqual(new Set(headers.map((line) => line.at(-1))));
    }),
    RUNS,
  );
});

test.each([
  ["x", "y", ["-x", "+y"]],
  ["x\n", "y\n", ["-x", "+y"]],
  ["x", "y\n", ["-x", "+y", "+"]],
  ["x\n", "", ["-x"]],
])("an Edit of %j to %j is a hunk, and says that it needs whole lines", (before, after, lines) => {
  expect(patchToHost(edit(before, after), "patchText")).toEqual({
    input: { patchText: patchOf("*** Update File: a", "@@", ...lines) },
    lossy: [expect.stringContaining("whole lines")],
    unsupported: [],
  });
});

test.each([
  ["replace_all", edit("x", "y", { replace_all: true })],
  ["old_string", edit("", "y")],
  ["old_string", edit("\n", "y\n")],
  ["new_string", edit("x\n", "y")],
  ["new_string", edit("x", "x")],
  ["file_path", write("a\n*** Delete File: b", "")],
  ["content", write("a", undefined)],
])("what a patch can't say is refused, naming %s", (argument, call) => {
  expect(patchToHost(call, "input")).toEqual({ lossy: [], unsupported: [expect.stringMatching(`^${argument}: `)] });
});

test.each(["x", "x\r\n", "x\n\n"])("a Write of %j is lossy", (content) => {
  expect(patchToHost(write("a", content), "input").lossy).toHaveLength(1);
});

test("both ends of a move are edited, from the working folder, even with no hunk", () => {
  expect(pathsOf(patchOf("*** Update File: a", "*** Move to: ../b"), { cwd: "/p/q" })).toEqual(["/p/q/a", "/p/b"]);
});

test.each([
  ["a heredoc", `<<'EOF'\n${patchOf("*** Delete File: a")}\nEOF\n`],
  ["white space around markers", `\n ${patchOf("  *** Delete File: a ")} \n`],
  ["CRLF", patchOf("*** Delete File: a").replaceAll("\n", "\r\n")],
  ["no space after the colon", patchOf("*** Delete File:a")],
  ["a header as a line of context", patchOf("*** Update File: a", " *** Delete File: b", "+x")],
])("a patch is read with %s", (_, text) => {
  expect(pathsOf(text)).toEqual(["a"]);
});

test.each([
  ["no end", "*** Begin Patch\n*** Delete File: a"],
  ["no file", patchOf()],
  ["a second patch", `${patchOf("*** Delete File: a")}\n${patchOf("*** Delete File: b")}`],
  ["a late move", patchOf("*** Update File: a", "-x", "*** Move to: b")],
  ["a path that hosts trim differently", patchOf("*** Delete File:  a")],
  ["a path that hosts expand differently", patchOf("*** Delete File: ~/../a")],
])("a patch with %s is unsupported", (_, text) => {
  expect(patchToClaude(text)).toEqual({ calls: [], lossy: [], unsupported: [expect.any(String)] });
});
