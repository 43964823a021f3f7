import { spawnSync } from "node:child_process";
import { appendFileSync, chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { BUILDERS } from "./history-builders";
import { BIN, jsonLines, scratch, toolpact } from "./run-cli";

const MESSAGES = [
  ["user", ["text", "g\u2028o"]],
  ["assistant", ["call", "a", "ls"]],
  ["user", ["text", "more"]],
  ["assistant", ["text", "done"]],
];
// With spaces, which a line that was written again would lose.
const spaced = (entries) => entries.map((entry) => JSON.stringify(entry).replace(":", ": ") + "\n").join("");
const BROKEN = spaced(BUILDERS["claude-code"](MESSAGES));
const read = (cwd, file) => readFileSync(join(cwd, file));
const repaired = (content, ...flags) => {
  const cwd = scratch({ in: content });
  return Object.assign(toolpact(["repair", "in", "-o", "out", ...flags], { cwd }), { out: read(cwd, "out") });
};

test("check searches folders, passes over other files, and ends with the command that mends", () => {
  const cwd = scratch({
    "p/it's.jsonl": BROKEN,
    "p/deep/ok.json": [{ role: "user", content: "hi" }],
    "p/a.meta.json": { toolUseId: "a" },
  });
  expect(toolpact(["check", "p"], { cwd })).toMatchObject({
    status: 1,
    stdout: `p/it's.jsonl: line 3: error: a has no result [unanswered-call]
2 files checked: 1 error, 0 warnings; 1 more held no history
To mend, with the session closed:
  toolpact repair 'p/it'\\''s.jsonl' --in-place
`,
  });
  expect(toolpact(["check", "p/deep", "--json"], { cwd })).toMatchObject({
    status: 0,
    json: [{ file: "p/deep/ok.json", format: "anthropic", findings: [] }],
  });
  expect(toolpact(["check", "p/a.meta.json"], { cwd }).status).toBe(2);
});

test.each(Object.keys(BUILDERS))("%s is told by content, by check and by pairs", (format) => {
  const entries = BUILDERS[format]([...MESSAGES.slice(0, 2), ["user", ["result", "a", "ok"]]]);
  // These results have no status.
  const status = ["openai-chat", "openai-responses", "codex", "bedrock"].includes(format) ? "ended" : "success";
  for (const input of [
    jsonLines(entries),
    JSON.stringify(entries, null, 2),
    JSON.stringify({ model: "m", messages: entries }),
  ]) {
    expect(toolpact(["check", "-", "--json"], { input }).json).toEqual([{ file: "-", format, findings: [] }]);
    expect(toolpact(["pairs", "-", "--json"], { input }).json).toMatchObject([{ tool_use_id: "a", status }]);
  }
});

test("only the lines that need a change are written again", () => {
  const lines = repaired(BROKEN).out.toString().split("\n");
  expect(lines.map((line) => BROKEN.split("\n").includes(line))).toEqual([
    true,
    true,
    true,
    false,
    false,
    true,
    true,
    true,
  ]);
});

test.each([
  ["a BOM", (text) => Buffer.from("\ufeff" + text)],
  ["CRLF", (text) => Buffer.from(text.replaceAll("\n", "\r\n"))],
  ["a blank line", (text) => Buffer.from(text.replace("\n", "\n \n"))],
  ["no final newline", (text) => Buffer.from(text.trimEnd())],
  ["UTF-16LE", (text) => Buffer.from("\ufeff" + text, "utf16le")],
  ["UTF-16BE", (text) => Buffer.from("\ufeff" + text, "utf16le").swap16()],
])("a file with %s gets the clean file's repair, and stays as it was saved", (_, save) => {
  const clean = repaired(BROKEN).out.toString();
  expect(repaired(save(BROKEN)).out).toEqual(save(clean));
  expect(repaired(save(clean))).toMatchObject({ status: 0, out: save(clean) });
});

test("a request body keeps its other fields, its indentation and its long numbers", () => {
  const body = JSON.stringify({ model: "m", messages: BUILDERS.anthropic(MESSAGES) }, null, "\t").replace(
    '"ls"',
    "12345678901234567891",
  );
  const out = repaired(body).out.toString();
  expect(out).toMatch(/^\{\n\t"model": "m",[^]*"command": 12345678901234567891\n[^]*outcome is unknown/);
});

test("glued entries are parted, each with its own bytes", () => {
  const lines = spaced(BUILDERS["claude-code"]([MESSAGES[0], MESSAGES[3]])).split("\n");
  const { out, stdout } = repaired(`${lines[0]}${lines[1]}{"type":"user","message":{"type":"text"}${lines[2]}\n`);
  expect(out.toString()).toBe(lines.join("\n"));
  expect(stdout).toContain('dropped a fragment of 40 characters: {"type":"user"');
});

test("what can't be mended is said, with exit code 1", () => {
  const run = repaired(
    JSON.stringify(BUILDERS.anthropic([["assistant", ["thinking", "\ud83c"], ["text", "t"]]])),
    "--json",
  );
  expect(run).toMatchObject({ status: 1, json: [{ changes: [], remaining: [{ rule: "lone-surrogate" }] }] });
});

test("stdin to stdout, with the report on stderr", () => {
  expect(toolpact(["repair", "-", "-o", "-"], { input: BROKEN })).toMatchObject({
    stdout: repaired(BROKEN).out.toString(),
    stderr: expect.stringContaining("1 change"),
  });
});

describe("--in-place", () => {
  test("keeps a backup, the mode and a link, and never overwrites an earlier backup", () => {
    const cwd = scratch({ real: BROKEN, "real.bak": "earlier" });
    chmodSync(join(cwd, "real"), 0o640);
    symlinkSync("real", join(cwd, "link"));
    for (let twice = 0; twice < 2; twice++) expect(toolpact(["repair", "link", "--in-place"], { cwd }).status).toBe(0);
    expect(readdirSync(cwd).sort()).toEqual(["link", "real", "real.2.bak", "real.bak"]);
    expect([read(cwd, "real.2.bak").toString(), read(cwd, "real"), statSync(join(cwd, "real")).mode & 0o777]).toEqual([
      BROKEN,
      repaired(BROKEN).out,
      0o640,
    ]);
    expect(lstatSync(join(cwd, "link")).isSymbolicLink()).toBe(true);
  });

  test("a disk that takes no more leaves the original whole, and nothing else", () => {
    const cwd = scratch({ in: BROKEN.replace("done", "x".repeat(9000)) });
    const before = read(cwd, "in");
    const run = spawnSync(
      "bash",
      ["-c", 'ulimit -f 4; exec "$@"', "bash", process.execPath, BIN, "repair", "in", "--in-place"],
      { cwd, encoding: "utf8" },
    );
    expect(run).toMatchObject({ status: 2, stderr: "toolpact: in: the file would be too large for this disk\n" });
    expect([readdirSync(cwd), read(cwd, "in")]).toEqual([["in"], before]);
  });

  test("refuses a file that has changed meanwhile", async () => {
    const cwd = scratch({ in: BROKEN });
    const file = join(cwd, "in");
    jest.spyOn(require("node:fs"), "fsyncSync").mockImplementationOnce(() => appendFileSync(file, "{}\n"));
    const command = new Command();
    require("../src/cli/repair").define(command);
    await expect(command.parseAsync([file, "--in-place"], { from: "user" })).rejects.toThrow(
      "the file changed while it was being repaired",
    );
    expect([readdirSync(cwd), read(cwd, "in").toString()]).toEqual([["in"], BROKEN + "{}\n"]);
  });
});

test.each([[[]], [["-o", "in"]], [["--dry-run", "--in-place"]], [["--dry-run", "--format", "no-such"]]])(
  "repair in %j is wrong use",
  (flags) => {
    const cwd = scratch({ in: BROKEN });
    expect(toolpact(["repair", "in", ...flags], { cwd }).status).toBe(2);
    expect(read(cwd, "in").toString()).toBe(BROKEN);
  },
);
