import { failureLine } from "./failure-line";

test.each([
  ["Exit code 1\n> test\n\x1b[31mFAIL\x1b[0m cart.test.js\n1 failed", "FAIL cart.test.js"],
  ["<tool_use_error>File has not been read yet.</tool_use_error>", "File has not been read yet."],
  [
    "Wall time: 0.2 seconds\nProcess exited with code 2\nOriginal token count: 0\nOutput:\n",
    "Process exited with code 2",
  ],
  [{ output: "Output: (empty)\nError: (none)\nExit Code: 1\nProcess Group PGID: 77" }, "Exit Code: 1"],
  ['{"output":"a\\nsh: x: not found\\n","metadata":{"exit_code":127}}', "sh: x: not found"],
  [[{ type: "text", text: `${"ok\n".repeat(9000)}the end` }], "the end"],
  [undefined, ""],
])("output %# is summed up in one line", (output, line) => {
  expect(failureLine(output)).toBe(line);
});
