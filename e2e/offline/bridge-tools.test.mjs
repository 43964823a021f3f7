// The same calls go to Claude Code alone and through pi, and what the model receives is compared.
// Each difference that this file asserts is listed in docs/reference/bridge.md.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { before, describe, test } from "node:test";
import { CLAUDE, environment, pi, PI, run } from "../support/programs.mjs";
import { parseLines, scratch } from "../support/project.mjs";
import { resultsIn, scriptedApi, textOf, use } from "../support/scripted-api.mjs";

const FILES = {
  "a.txt": "one\ntwo\nthree\n",
  "crlf.txt": "a\r\nb\r\n",
  empty: "",
  "edit.txt": "x y x\n",
  "src/b.ts": "const port = 1;\n// port\nend\n",
};

/** The working folder, as it stands in the calls and the results below. */
const CWD = "/project";
const file = (name) => ({ file_path: `${CWD}/${name}` });
const edit = (old_string, more) => ({ ...file("edit.txt"), old_string, new_string: "z", ...more });
const lines = { output_mode: "content" };

/**
 * By tool and case: the arguments, and then what the model receives. That is one text where both sides give the same,
 * or a pattern for Claude Code and one for pi. An error starts with `error: `, and a last line break does not count.
 */
const CASES = {
  Read: {
    whole: [file("a.txt"), "1\tone\n2\ttwo\n3\tthree\n4\t"],
    rest: [{ ...file("a.txt"), offset: 3 }, "3\tthree\n4\t"],
    crlf: [file("crlf.txt"), "1\ta\n2\tb\n3\t"],
    window: [{ ...file("a.txt"), offset: 2, limit: 1 }, /^2\ttwo$/, /^2\ttwo\n\n\[.* Use offset=3 to continue\.\]$/],
    empty: [file("empty"), /the contents are empty/, /completed with no output/],
    missing: [file("none"), /^error: File does not exist/, /^error: ENOENT/],
    edited: [file("edit.txt"), "1\tx y x\n2\t"],
  },
  Write: {
    new: [
      { ...file("new/c.txt"), content: "hi\n" },
      /^File created .*\/project\/new\/c\.txt/,
      /wrote .*\/project\/new\/c\.txt/,
    ],
  },
  Edit: {
    once: [edit("y"), /^The file .* has been updated/, /^Successfully replaced 1 block/],
    twice: [edit("x"), /^error: .*Found 2 matches/, /^error: Found 2 occurrences/],
    absent: [edit("q"), /^error: .*not found/, /^error: Could not find/],
    changed: [{ ...file("edit.txt"), old_string: "x z x", new_string: "x w x" }, /has been updated/, /^Successfully/],
    all: [edit("x", { replace_all: true }), /All occurrences were/, /^error: .*Edit each occurrence on its own/],
  },
  Grep: {
    lines: [{ pattern: "port", path: `${CWD}/src`, ...lines }, "src/b.ts:1:const port = 1;\nsrc/b.ts:2:// port"],
    around: [{ pattern: "const", path: "src", "-C": 1, ...lines }, "src/b.ts:1:const port = 1;\nsrc/b.ts-2-// port"],
    after: [
      { pattern: "const", path: `${CWD}/src`, "-A": 1, ...lines },
      "src/b.ts:1:const port = 1;\nsrc/b.ts-2-// port",
    ],
    none: [{ pattern: "absent", ...lines }, "No matches found"],
    files: [{ pattern: "port", path: `${CWD}/src` }, /^Found 1 file\nsrc\/b\.ts$/, /^src\/b\.ts$/],
    count: [{ pattern: "port", output_mode: "count" }, /^src\/b\.ts:2\n\nFound 2 total/, /^src\/b\.ts:2$/],
    oneFile: [{ pattern: "end", path: "src/b.ts", ...lines }, /^3:end$/, /^src\/b\.ts:3:end$/],
  },
  Glob: {
    absolute: [{ pattern: "*.ts", path: `${CWD}/src` }, "src/b.ts"],
    relative: [{ pattern: "*.ts", path: "src" }, "src/b.ts"],
    anchored: [{ pattern: "src/*.ts" }, "src/b.ts"],
    none: [{ pattern: "*.absent" }, "No files found"],
  },
  Bash: {
    output: [{ command: "cat new/c.txt" }, "hi"],
    silent: [{ command: "true" }, /completed with no output/, /^\(no output\)$/],
    fails: [
      { command: "echo bad >&2; exit 3" },
      /^error: Exit code 3\nbad$/,
      /^error: bad\s+Command exited with code 3$/,
    ],
    slow: [{ command: "sleep 30" }, /^error: [^]*timed out after 3s/, /^error: Command timed out after 3 seconds$/],
    cd: [{ command: "cd src && pwd" }, "/project/src"],
    afterCd: [{ command: "pwd" }, /^\/project\/src$/, /^\/project$/],
  },
};

const CALLS = Object.entries(CASES).flatMap(([tool, cases]) =>
  Object.entries(cases).map(([name, [input]]) => use(`${tool}-${name}`, tool, input)),
);

/** Makes each call in a message of its own, in a new project. */
async function play(calls, start) {
  const cwd = scratch(FILES);
  const api = await scriptedApi(JSON.parse(JSON.stringify(calls.map((call) => [call])).replaceAll(CWD, cwd)));
  // The bridge switches background tasks off too.
  const env = environment(api, { BASH_DEFAULT_TIMEOUT_MS: "3000", CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: "1" });
  const { status, stdout, stderr } = await start({ cwd, env });
  api.close();
  assert.deepEqual([status, api.rejected], [0, []], stderr);
  const results = resultsIn(api.requests.at(-1));
  const received = (id) =>
    (results[id].is_error ? "error: " : "") + textOf(results[id]).replaceAll(cwd, CWD).replace(/\n$/, "");
  return { cwd, stdout, received, tools: api.requests[0].tools };
}

let alone;
before(async () => {
  const args = ["-p", "--permission-mode", "default", "--allowedTools", Object.keys(CASES).join()];
  alone = await play(CALLS, (options) => run(CLAUDE["2.1.358"], args, { ...options, input: "go" }));
});

const OTHER_NAMES = [
  use("pi-name", "read", file("a.txt")),
  use("pi-name-and-arguments", "read", { path: "a.txt" }),
  use("mcp-name", "mcp__pi__read", { path: "a.txt" }),
  use("pi-arguments", "Edit", { path: "a.txt", edits: [{ oldText: "one", newText: "1" }] }),
];

for (const version of Object.keys(PI)) {
  describe(`pi ${version}`, () => {
    let bridged;
    before(async () => {
      const args = ["--tools", "read,write,edit,bash,grep,find", "--mode", "json", "-p", "go"];
      bridged = await play([...CALLS, ...OTHER_NAMES], (options) => pi(version, args, options));
    });

    for (const [tool, cases] of Object.entries(CASES)) {
      test(`${tool} gives the model what Claude Code gives, but for the listed differences`, () => {
        for (const [name, [, fromClaudeCode, fromPi]] of Object.entries(cases)) {
          const [one, other] = [alone, bridged].map(({ received }) => received(`${tool}-${name}`));
          if (fromPi) {
            assert.match(one, fromClaudeCode);
            assert.match(other, fromPi);
          } else {
            assert.deepEqual({ name, one, other }, { name, one: fromClaudeCode, other: fromClaudeCode });
          }
        }
      });
    }

    test("each tool is offered once, and what pi can't do is told beforehand", () => {
      const offered = Object.fromEntries(bridged.tools.map((tool) => [tool.name, tool]));
      assert.deepEqual(Object.keys(offered).sort(), Object.keys(CASES).sort());
      assert.match(offered.Bash.description, /`cd` does not persist/);
      assert.match(offered.Edit.description, /There is no replace_all: .* Edit each occurrence on its own/);
      assert.deepEqual(Object.keys(offered.Edit.input_schema.properties), ["file_path", "old_string", "new_string"]);
      assert.match(offered.Glob.description, /may call this tool `find`/);
    });

    test("a tool's other names work, and so do pi's own arguments", () => {
      assert.equal(bridged.received("pi-name"), alone.received("Read-whole"));
      for (const id of ["pi-name-and-arguments", "mcp-name"]) assert.equal(bridged.received(id), "one\ntwo\nthree");
      assert.equal(readFileSync(join(bridged.cwd, "a.txt"), "utf8"), "1\ntwo\nthree\n");
    });

    test("pi shows its own output", () => {
      const ended = parseLines(bridged.stdout).filter(({ type }) => type === "tool_execution_end");
      const shown = (id) => textOf(ended.find(({ toolCallId }) => toolCallId === id).result);
      assert.deepEqual([shown("Read-whole"), shown("Glob-relative")], [FILES["a.txt"], "b.ts"]);
    });
  });
}
