import { jsonLines, toolpact } from "./run-cli";

const map = (input, ...args) => toolpact(["map", ...args], { input });

test("--from makes paths absolute against --cwd", () => {
  expect(
    map(
      jsonLines([{ name: "read_file", input: { file_path: "a", start_line: 2, end_line: 4 } }]),
      "--from",
      "gemini-cli",
      "--cwd",
      "/r",
    ).json,
  ).toEqual([
    { fidelity: "exact", calls: [{ name: "Read", input: { file_path: "/r/a", offset: 2, limit: 3 } }], notes: [] },
  ]);
});

test("the shell is used only when --host-tools lists it", () => {
  const grep = jsonLines([{ name: "Grep", input: { pattern: "x" } }]);
  expect(map(grep, "--to", "pi").json).toMatchObject([{ fidelity: "lossy", calls: [{ name: "grep" }] }]);
  expect(map(grep, "--to", "pi", "--host-tools", "grep,bash").json).toMatchObject([
    { fidelity: "exact", calls: [{ name: "bash" }] },
  ]);
});

test("a bad line is reported by number, and the answers stay in step", () => {
  const run = map('{"name":"Read"}\nnope\n{"name":"X","input":{}}', "--to", "pi");
  expect(run.json.map(({ fidelity }) => fidelity)).toEqual(["unsupported", "unsupported", "exact"]);
  expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining("stdin: line 2: not valid JSON") });
});

test.each([[[]], [["--to", "pi", "--from", "nobody"]], [["--to", "gemini"]]])("map %j is wrong use", (args) => {
  expect(map("", ...args)).toMatchObject({ status: 2, stdout: "" });
});

test("host to host, with the lower fidelity", () => {
  const input = jsonLines([
    { name: "bash", input: { command: "make", timeout: 2 } },
    { name: "bash", input: { command: "make", timeout: 900 } },
  ]);
  expect(map(input, "--from", "pi", "--to", "opencode").json).toMatchObject([
    { fidelity: "exact", calls: [{ name: "bash", input: { command: "make", timeout: 2000 } }] },
    { fidelity: "lossy", notes: [expect.stringContaining("600 seconds")] },
  ]);
});

test("large integers keep their digits, even two that a double can't tell apart", () => {
  const input = '{"a":12345678901234567891,"b":[12345678901234567892],"c":"12345678901234567000"}';
  expect(map(`{"name":"X","input":${input}}`, "--to", "pi").stdout).toContain(input);
  const read = '{"name":"Read","input":{"file_path":"/a","offset":9007199254740993}}';
  expect(map(read, "--to", "pi").stdout).toContain('"offset":9007199254740993');
});
