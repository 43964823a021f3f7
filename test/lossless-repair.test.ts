import { spawnSync } from "node:child_process";
import { chmodSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { repairHistory } from "../src";
import { parseKeepingFormat, writeKeepingFormat } from "../src/json/spelling";
import { BIN, jsonLines, scratch, toolpact } from "./run-cli";

const fault = (name) => readFileSync(join(__dirname, "faults", name));
const PROMPT = '{"role":"user","content":"go"}\n';
const CALL = '{"role":"assistant","content":[{"type":"tool_use","id":"a","name":"ls","input":{}}]}\n';

/** Repairs a file, and checks the output in a new process. */
function repaired(content, ...flags) {
  const cwd = scratch({ in: Buffer.from(content) });
  const [report] = toolpact(["repair", "in", "-o", "out", "--json", ...flags], { cwd }).json;
  expect(toolpact(["check", "out"], { cwd }).status).toBe(0);
  const read = (file) => file && readFileSync(join(cwd, file), "latin1");
  return { ...report, out: read("out"), leftOut: read(report.leftOutFile) };
}

describe("an entry that is not quite a line of JSON", () => {
  const compact = (name) =>
    jsonLines(
      JSON.parse(
        `[${fault(name)
          .toString()
          .replace(/\}\n\{/g, "},{")}]`,
      ),
    );

  test.each([
    ["jq-dot.jsonl", compact("jq-dot.jsonl")],
    ["one-entry-indented.jsonl", compact("one-entry-indented.jsonl")],
  ])("%s gets each entry on a line", (name, expected) => {
    const { out, leftOut } = repaired(fault(name));
    expect([out.replaceAll('": ', '":'), leftOut]).toEqual([expected, undefined]);
  });

  test.each([
    ["python-nan.jsonl", "NaN", '"NaN"'],
    ["raw-tab.jsonl", "\t", "\\t"],
    ["trailing-comma.jsonl", /,$/m, ""],
  ])("%s changes in that one place", (name, wrong, right) => {
    const expected = fault(name).toString().replace(wrong, right);
    expect(repaired(fault(name))).toMatchObject({ out: expected, leftOut: undefined });
  });

  test.each([
    ['{"role":"user","content":"a\n\nb"}', '{"role":"user","content":"a\\n\\nb"}'],
    [
      '{"role":"user","content":"C:\\dir ,} NaN","v":[1.0,],}',
      '{"role":"user","content":"C:\\\\dir ,} NaN","v":[1.0]}',
    ],
    ['{"kind":"unknown","v":-Infinity}', '{"kind":"unknown","v":"-Infinity"}'],
    [
      '{\r\n "role":"user",\r\n "content":"a",\r\n "v":[\r\n  1e3\r\n ]\r\n}',
      '{"role":"user","content":"a","v":[1e3]}',
    ],
  ])("%j is recovered", (wrong, right) => {
    expect(repaired(`${PROMPT}${wrong}\n${PROMPT}`).out).toBe(`${PROMPT}${right}\n${PROMPT}`);
  });

  test("30,000 entries, each glued to a fragment, are all recovered", () => {
    const line = `{"role":"user","content":"cut${PROMPT.trim()}`.repeat(30_000);
    const cwd = scratch({ in: PROMPT + line });
    toolpact(["repair", "in", "-o", "out"], { cwd });
    expect(readFileSync(join(cwd, "out"), "utf8") === PROMPT.repeat(30_001)).toBe(true);
  });
});

test.each([
  ["error-result-blank.json", ["empty-error-result"], "The call failed"],
  ["error-result-image.json", ["image-in-error-result"], '"data":"AAAA"'],
  ["openai-legacy-function-call.json", [], '"function_call"'],
  ["pi-context-edit.jsonl", ["orphan-result"], '"text":"ok"'],
  ["pi-not-idempotent.json", ["orphan-result"], '"text":"r"'],
  ["same-id-one-turn.json", ["invalid-id"], '"tool_use_id":"a_2","content":"make failed"'],
])("%s is mended by %j, once and for all", (name, rules, kept) => {
  const { changes, out } = repaired(fault(name));
  expect(changes.map(({ rule }) => rule)).toEqual(rules);
  expect(out).toContain(kept);
  expect(repaired(out).changes).toEqual([]);
});

test("check's command carries --target", () => {
  const input = `${PROMPT}{"role":"tool","tool_call_id":"a","content":"ok"}\n`;
  expect(toolpact(["check", "-", "--target", "mistral"], { input }).stdout).toContain("-o OUT --target mistral");
});

describe("what is left out", () => {
  const fragment = `{"role":"user","content":"${"x".repeat(5000)}`;

  test("is saved whole, and named", () => {
    expect(repaired(`${PROMPT}${fragment}\n${PROMPT}`)).toMatchObject({
      leftOutFile: "out.left-out",
      leftOut: `${fragment}\n`,
    });
  });

  test("keeps its bytes when the cut is in mid-character", () => {
    const { leftOut, changes } = repaired(Buffer.from(`${PROMPT}${fragment}\xe2\x82`, "latin1"));
    expect(leftOut).toContain("x\xe2\x82");
    expect(changes.map(({ rule }) => rule)).toEqual(["torn-line", "invalid-encoding"]);
  });

  test("is saved by --in-place, and not by --dry-run", () => {
    const cwd = scratch({ in: PROMPT + fragment });
    toolpact(["repair", "in", "--dry-run"], { cwd });
    expect(toolpact(["repair", "in", "--in-place"], { cwd }).stdout).toContain("saved in in.left-out");
    expect(readdirSync(cwd).sort()).toEqual(["in", "in.bak", "in.left-out"]);
  });

  test("is whole in the library's change", () => {
    const first = JSON.parse(fault("raw-tab.jsonl").toString().split("\n")[0]);
    expect(repairHistory([first, fragment]).changes[0].message).toContain(fragment);
  });
});

test("a part that a mend takes out is saved as it was spelt", () => {
  const block = '{"type":"thinking", "thinking":"caf\\u00e9","signature":"s"}';
  const answer = `{"role":"assistant","content":[{"type":"text","text":"t"},${block}]}\n`;
  expect(repaired(PROMPT + answer, "--mend", "ends-in-thinking").leftOut).toBe(`${block}\n`);
});

describe("what needed no change", () => {
  test.each(["key-order.json", "latin1.json"])("keeps its bytes in %s", (name) => {
    const untouched = fault(name).toString("latin1").split("\n").slice(0, 5).join("\n");
    expect(repaired(fault(name)).out.slice(0, untouched.length)).toBe(untouched);
  });

  test("keeps its bytes inside an entry that changes", () => {
    const call = CALL.replace("{}", '{"20": 1.0, "3":"\\u00e9"}, "7":-0.0');
    const result = '{"role":"user","content":[{"type":"tool_result","tool_use_id":"a","content":"\\/"}], "1":1e3}\n';
    const withId = (id) => PROMPT + (call + result).replaceAll('"a"', `"${id}"`);
    const { out } = repaired(Buffer.from(withId("a b"), "latin1"));
    expect(out).toBe(withId(/"id":"(.*?)"/.exec(out)[1]));
  });

  test.each([
    ["JSON lines", (lines) => lines.join("\n") + "\n"],
    ["a document", (lines) => `[\n ${lines.join(",\n ")}\n]\n`],
  ])("keeps bytes that are not UTF-8 in %s, and a line that must change is reported and set aside", (_, join) => {
    const prompt = (word) => PROMPT.trim().replace("go", word);
    const call = CALL.trim().replace("{}", '{"s":"\xe7"}').replace('"a"', '"a b"');
    const result = '{"role":"user","content":[{"type":"tool_result","tool_use_id":"a b","content":"ok"}]}';
    const file = join([prompt("caf\xe9"), prompt("caf\xe8"), call, result]);
    const { out, leftOut, changes, remaining } = repaired(Buffer.from(file, "latin1"));
    const id = /"id":"(.*?)"/.exec(out)[1];
    expect(out).toBe(file.replaceAll("a b", id).replace("\xe7", "\xef\xbf\xbd"));
    expect(leftOut).toContain(call);
    expect(changes.map(({ rule }) => rule)).toEqual(["invalid-id", "invalid-encoding"]);
    expect(remaining.map(({ rule }) => rule)).toEqual(["invalid-encoding", "invalid-encoding"]);
  });

  test("any copy with one more field is written as that value", () => {
    const law = fc.property(
      fc.dictionary(fc.string(), fc.jsonValue()),
      fc.jsonValue(),
      fc.nat(2),
      (old, added, indent) => {
        const text = JSON.stringify(old, null, indent);
        const written = writeKeepingFormat({ ...parseKeepingFormat(text), added });
        expect(JSON.parse(written)).toEqual(JSON.parse(JSON.stringify({ ...JSON.parse(text), added })));
      },
    );
    fc.assert(law, { seed: 1 });
  });
});

test("text that is not UTF-8 is reported by check and by repair", () => {
  const finding = expect.objectContaining({ rule: "invalid-encoding", location: "line 2" });
  const cwd = scratch({ in: fault("latin1.json") });
  expect(toolpact(["check", "in", "--json"], { cwd }).json[0].findings).toContainEqual(finding);
  expect(repaired(fault("latin1.json")).remaining).toEqual([finding]);
});

test("UTF-16 with half a character is not repaired", () => {
  const cwd = scratch({ in: Buffer.from("\ufeff" + PROMPT.replace("go", "\ud83c") + CALL + PROMPT, "utf16le") });
  expect(toolpact(["repair", "in", "--in-place"], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("not UTF-16"),
  });
});

test("check keeps its exit code when its reader stops early", () => {
  const cwd = scratch({ "a.jsonl": CALL.repeat(5000) + PROMPT });
  const script = '"$@" | head -1; exit ${PIPESTATUS[0]}';
  expect(spawnSync("bash", ["-c", script, "bash", process.execPath, BIN, "check", "."], { cwd }).status).toBe(1);
});

test("a folder's run passes over what is no history, and goes on after a locked folder", () => {
  const cwd = scratch({
    "a/locked.jsonl": PROMPT,
    "binary.json": Buffer.from([0, 0, 1, 2]),
    "broken.json": '{"a":',
    "notes.json": "notes",
    "ok.jsonl": PROMPT,
    "tsconfig.json": '{\n  // A comment\n  "strict": true,\n}',
  });
  expect(toolpact(["check", "."], { cwd })).toMatchObject({ status: 0, stdout: expect.stringContaining("4 more") });
  chmodSync(join(cwd, "a"), 0);
  const { stdout } = toolpact(["check", ".", "--json"], { cwd });
  chmodSync(join(cwd, "a"), 0o700);
  expect(stdout).toContain("ok.jsonl");
});

test("a stream-json log is events to check and to pairs", () => {
  const event = (type, block) => ({ type, session_id: "s", message: { role: type, content: [block] } });
  const input = jsonLines([
    { type: "system", subtype: "init", session_id: "s", uuid: "u" },
    event("assistant", { type: "tool_use", id: "a", name: "Bash", input: {} }),
    event("user", { type: "tool_result", tool_use_id: "a", content: "ok" }),
  ]);
  expect(toolpact(["check", "-"], { input }).stderr).toContain("a log of events");
  expect(toolpact(["pairs", "-", "--json"], { input }).json).toMatchObject([{ tool_name: "Bash", status: "success" }]);
});
