import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createToolpact } from "../src";
import { parseExactly, stringifyExactly } from "../src/json/exact-numbers";
import { compileMapping } from "../src/mapping/mapping-engine";
import { combinePolicies } from "../src/policy/combine-policies";
import { scratch, toolpact } from "./run-cli";

const NUMBERS =
  '"a":12345678901234567891,"b":[-12345678901234567892,12345678901234567892],"c":0.10000000000000000001,"d":1e400,"e":-0,"f":1e-400';
const INPUT = `{${NUMBERS}}`;
const chat = (id) =>
  `{"role":"user","content":"go"}\n{"role":"assistant","tool_calls":[{"id":"${id}","type":"function","function":{"name":"X","arguments":${JSON.stringify(INPUT)}}}]}\n`;
const event = (name, input, more = "") =>
  `{"hook_event_name":"${name}","tool_name":"X","tool_input":${input}${more}}\n`;
const cwd = scratch({
  "chat.jsonl": chat("a"),
  "document.json": `[\n{"role":"user","content":"go"},\n{"role":"assistant","content":[{"type":"tool_use","id":"a b","name":"X","input":${INPUT}}]}]`,
  "adds.js": `module.exports = { apiVersion: 1, name: "adds", controlPolicies: [{ decide: ({ input }) => ({ behavior: "allow", updatedInput: { ...structuredClone(input), kind: typeof input.a } }) }] };`,
  "bound.json": {
    apiVersion: 1,
    kind: "policy",
    name: "bound",
    rules: [{ decision: "deny", input: { required: ["a"], properties: { a: { type: "number", minimum: 100 } } } }],
  },
});
const run = (line, input?) => toolpact(line.split(" "), { cwd, input });

describe("a number that a double would change", () => {
  test.each(["-0.0", "-0e5", "9007199254740993", "1E+999", "1.0000000000000000001e5"])(
    "%s is written as it was read",
    (digits) => {
      const text = `{"__proto__":[${digits}],"text":"a:${digits}\\\\","k\\":":[${digits},"\\""]}`;
      expect(stringifyExactly(parseExactly(text))).toBe(text);
    },
  );

  test("leaves the numbers beside it plain, and the last of a repeated key counts", () => {
    expect(parseExactly('{"a":1e400,"a":1.50,"b":0.30000000000000004,"c":0.0}')).toEqual({
      a: 1.5,
      b: 0.1 + 0.2,
      c: 0,
    });
  });

  test("passes through map, which is lossy only where it computes with one", () => {
    const calls = [
      `{"name":"X","input":${INPUT}}`,
      '{"name":"Bash","input":{"command":"ls","timeout":1000.00000000000000000001}}',
    ];
    const { stdout, json } = run("map --to pi", calls.join("\n"));
    expect(stdout).toContain(INPUT);
    expect(json.map(({ fidelity }) => fidelity)).toEqual(["exact", "lossy"]);
  });

  test("stays in the hook's rewrite and its log, and is a plain number for the policy", () => {
    expect(run("hook --plugin ./adds.js --log log", event("PreToolUse", INPUT)).stdout).toContain(
      `{${NUMBERS},"kind":"number"}`,
    );
    expect(readFileSync(join(cwd, "log"), "utf8")).toContain(`"tool_input":${INPUT}`);
  });

  test("does not get past a rule's bound", () => {
    expect(run("decide --policy bound.json", `{"tool_name":"X","input":${INPUT}}`).json[0].behavior).toBe("deny");
  });

  test("is followed where a rewrite moves it, and denied where that is ambiguous", () => {
    const moves = { decide: ({ input }) => ({ behavior: "allow", updatedInput: { to: input.a ?? input.to } }) };
    const decide = (text) => combinePolicies([["moves", moves]]).decide({ tool_name: "X", input: parseExactly(text) });
    expect(stringifyExactly(decide('{"a":12345678901234567891}').updatedInput)).toBe('{"to":12345678901234567891}');
    expect(decide(INPUT)).toMatchObject({ behavior: "deny", message: expect.stringContaining("can't tell apart") });
  });

  test.each(["chat.jsonl", "document.json"])("stays in what decide, timeline and repair make of %s", (file) => {
    expect(run(`decide ${file} --policy bound.json --json`).stdout).toContain(INPUT);
    expect(run(`timeline ${file} --json`).stdout).toContain("0.10000000000000000001");
    run(`repair ${file} -o ${file}.out`);
    expect(readFileSync(join(cwd, `${file}.out`), "utf8").replaceAll("\\", "")).toContain(INPUT);
  });

  test("tells calls with no id apart in pairs, and a long duration is still read", () => {
    const [first, second] = ['{"a":12345678901234567891}', '{"a":12345678901234567892}'];
    const end = event("PostToolUse", second, ',"duration_ms":12.00000000000000000001');
    const { json } = run("pairs - --json", event("PreToolUse", first) + event("PreToolUse", second) + end);
    expect(json.map(({ duration_ms }) => duration_ms)).toEqual([null, 12]);
  });
});

test("UTF-16 with no mark is refused with the cause", () => {
  const { status, stderr } = toolpact(["pairs", "in"], { cwd: scratch({ in: Buffer.from(chat("a"), "utf16le") }) });
  expect([status, stderr]).toEqual([2, expect.stringContaining("no byte order mark")]);
});

test.each([
  ["is passed on", { offset: "from", limit: "count" }, "9\ta"],
  ["is dropped", { offset: { lossy: "it reads from the start." }, limit: "count" }, "1\ta"],
  ["only moves the last line", { offset: { ignore: "No start." }, limit: { to: "head", endFrom: "offset" } }, "1\ta"],
])("numberLines counts as the host did where the offset %s", (_, args, content) => {
  const tools = [{ claude: "Read", host: "read", args: { file_path: "path", ...args }, result: { numberLines: true } }];
  const call = { name: "Read", input: { file_path: "/a", offset: 9, limit: 1 } };
  expect(compileMapping({ host: "h", tools }, "h.json").resultToClaude(call, { content: "a" })).toEqual({ content });
});

test.each(["file_path", "absolute_path"])("Gemini CLI's older offset counts from 0 beside %s", (path) => {
  const back = (input) =>
    createToolpact()
      .mapping("gemini-cli")
      .toClaude({ name: "read_file", input: { [path]: "/a", ...input } });
  expect(back({ offset: 0, limit: 3 }).calls[0].input).toEqual({ file_path: "/a", offset: 1, limit: 3 });
  expect(back({ start_line: 4, end_line: 6 }).calls[0].input).toEqual({ file_path: "/a", offset: 4, limit: 3 });
});
