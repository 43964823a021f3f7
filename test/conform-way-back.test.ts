import { execSync } from "node:child_process";
import { appendFileSync, copyFileSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { runConformance } from "../src/conformance";

const text = { type: "string" };
const schemaOf = (required, optional = {}) => ({
  type: "object",
  properties: { ...required, ...optional },
  required: Object.keys(required),
});
const read = (path) => readFileSync(path, "utf8");

/** Each tool's schema, and what it does. */
const TOOLS = {
  show: [schemaOf({ at: text }), ({ at }) => read(at)],
  showAll: [schemaOf({ at: { type: "array", items: text } }), ({ at }) => at.map(read).join("")],
  save: [
    schemaOf({ at: text, body: text }, { mode: { enum: ["replace", "append"] } }),
    ({ at, body, mode }) => (mode === "append" ? appendFileSync : writeFileSync)(at, body),
  ],
  store: [
    schemaOf({ at: text, body: text }, { flag: text }),
    ({ at, body, flag }) => (flag === "a" ? appendFileSync : writeFileSync)(at, body),
  ],
  move: [schemaOf({ a: text, b: text }), ({ a, b }) => renameSync(a, b)],
  copy: [schemaOf({ a: text, b: text }), ({ a, b }) => copyFileSync(a, b)],
  run: [schemaOf({ line: text }, { inside: text }), ({ line, inside }) => String(execSync(line, { cwd: inside }))],
  stop: [schemaOf({ pid: { type: "integer" } }), () => "stopped"],
};

const bash = (command) => ({ name: "Bash", input: { command } });
const write = ({ at, body }) => ({ name: "Write", input: { file_path: at, content: body } });
const readOf = (at) => ({ name: "Read", input: { file_path: at } });

/** Runs the way back of one tool, and gives its result and the calls that the host got. */
async function wayBack(tool, claude, back, { fidelity = "exact", examples = [], only = ["HOST-3"] } = {}) {
  const received = [];
  const host = (folder) => ({
    listTools: () => Object.entries(TOOLS).map(([name, [inputSchema]]) => ({ name, inputSchema })),
    call({ name, input }) {
      received.push(JSON.stringify(input).replaceAll(folder, "{cwd}"));
      try {
        return { content: TOOLS[name][1](input) ?? "done" };
      } catch (error) {
        return { content: error.code, isError: true };
      }
    },
  });
  const mapping = {
    host: "h",
    tools: [{ claude, host: tool, oneWay: "toClaude" }],
    examples,
    toHost: () => ({ fidelity: "unsupported", calls: [], notes: ["one way"] }),
    toClaude: ({ input }) => ({ fidelity, calls: [back(input)].flat(), notes: fidelity === "exact" ? [] : ["loss"] }),
  };
  const plugin = { apiVersion: 1, name: "p", toolMappings: [mapping] };
  const report = await runConformance(plugin as never, { host: host as never, only });
  return { ...report, result: report.results.find(({ id }) => id === `host/way-back/${tool}`), received };
}

// An exact translation is held to more than a lossy one, so the right ones are tried as exact, and the wrong as lossy.
describe("a way back", () => {
  test.each([
    ["a read", "show", "Read", ({ at }) => readOf(at)],
    ["a read by a command", "show", "Bash", ({ at }) => bash(`cat ${at}`)],
    ["a read of each file", "showAll", "Read", ({ at }) => at.map(readOf)],
    ["a move", "move", "Bash", ({ a, b }) => bash(`mv -T ${a} ${b}`)],
    ["a command's folder", "run", "Bash", ({ line, inside = "." }) => bash(`(cd ${inside} && { ${line}; })`)],
    ["a copy", "copy", "Bash", ({ a, b }) => bash(`cp ${a} ${b}`)],
    [
      "an append",
      "save",
      "Write",
      (input) => (input.mode === "append" ? bash(`printf %s ${input.body} >> ${input.at}`) : write(input)),
    ],
  ])("passes with %s", async (_, tool, claude, back) => {
    expect((await wayBack(tool, claude, back)).result).toMatchObject({ status: "passed" });
  });

  test.each([
    ["a read as Glob", "show", "Glob", ({ at }) => ({ name: "Glob", input: { pattern: at } }), "returned its content"],
    ["only the first file", "showAll", "Read", ({ at }) => readOf(at[0]), "file-2.txt: the host returned its content"],
    ["a swapped move", "move", "Bash", ({ a, b }) => bash(`mv ${b} ${a}`), "file-1.txt: the host removed it"],
    ["a swapped copy", "copy", "Bash", ({ a, b }) => bash(`cp ${b} ${a}`), "file-2.txt: the host changed it"],
    ["a move without its source", "move", "Write", ({ b }) => write({ at: b, body: "" }), "the host removed it"],
    ["a command without its folder", "run", "Bash", ({ line }) => bash(line), "inner.txt: the host returned"],
    ["a write as a read", "save", "Read", ({ at }) => readOf(at), "changed it, and Claude's calls don't"],
  ])("fails with %s", async (_, tool, claude, back, message) => {
    const { result } = await wayBack(tool, claude, back, { fidelity: "lossy" });
    expect(result).toMatchObject({ status: "failed", message: expect.stringContaining(message) });
  });
});

test("an append that is taken for a write fails, with the call that shows it", async () => {
  expect((await wayBack("save", "Write", write)).result).toMatchObject({
    status: "failed",
    input: { call: { name: "save", input: { at: "{root}/file-1.txt", body: "{root}/text-2", mode: "append" } } },
    message: expect.stringContaining(
      `added "{root}/text-2" at its end, but Claude's calls leave only "{root}/text-2" in it`,
    ),
  });
});

test("a lossy call may change the same file in another way", async () => {
  const lossy = { fidelity: "lossy" };
  expect((await wayBack("save", "Write", write, lossy)).ok).toBe(true);
  expect((await wayBack("move", "Bash", ({ a, b }) => bash(`mv -n ${a} ${b}`), lossy)).ok).toBe(true);
});

test("an example gives its choices, and never its paths", async () => {
  const call = { name: "store", input: { at: "/elsewhere/notes.txt", body: "x", flag: "a" } };
  const examples = [{ description: "appends", op: "toClaude", input: { call }, schema: {} }];
  const { result, received } = await wayBack("store", "Write", write, { examples });
  expect(result).toMatchObject({ status: "failed", input: { call: { input: { flag: "a" } } } });
  for (const input of received) expect(JSON.parse(input).at).toMatch(/^\{cwd\}\/trial-/);
});

test.each([
  ["stop", "Bash", ({ pid }) => bash(`my-stopper ${pid}`), "more than work on files"],
  ["show", "Bash", () => bash("cat ../elsewhere"), "outside the scratch folder"],
  ["show", "Read", () => ({ name: "WebFetch", input: { url: "x" } }), "neither a file tool nor Bash"],
])("%s as %s is not run if it may reach further, and the report says so", async (tool, claude, back, reason) => {
  const { received, notChecked } = await wayBack(tool, claude, back);
  expect(received).toEqual([]);
  expect(notChecked[0]).toMatchObject({ what: expect.stringContaining(reason), cases: [`host/way-back/${tool}`] });
});

test("a tool that does nothing to a file is no pass", async () => {
  const { result } = await wayBack("stop", "Read", () => readOf("a"));
  expect(result).toMatchObject({ status: "skipped", message: expect.stringContaining("changed or returned a file") });
});

test("the host's other tools are named, and never called", async () => {
  const { notChecked, received } = await wayBack("stop", "TaskStop", () => ({ name: "TaskStop", input: {} }), {
    only: [],
  });
  expect(received).toEqual([]);
  expect(notChecked.map(({ what }) => what).join("\n")).toContain(
    ": show, showAll, save, store, move, copy, run, stop",
  );
});
