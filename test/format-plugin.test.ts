import { readFileSync } from "node:fs";
import { join } from "node:path";
import { checkHistory, createToolpact, repairHistory } from "../src/index";
import { jsonLines, ROOT, scratch, toolpact } from "./run-cli";

const run = (id) => ({ run: id, program: "ls", with: { path: id } });
const TURNS = [
  { speaker: "person", says: "go" },
  { speaker: "model", says: "", runs: [run("a"), run("b")], mood: "kept" },
  { speaker: "program", run: "a", gave: "one" },
  { speaker: "program", run: "lost", gave: "two" },
];

describe("a format in one file outside the repository", () => {
  const cwd = scratch({
    "format.js": readFileSync(join(ROOT, "templates/format.js")),
    "lines.jsonl": jsonLines(TURNS),
    "body.json": { model: "m", turns: TURNS },
  });
  const command = (...args) => toolpact([...args, "--plugin", "./format.js"], { cwd });

  test.each(["lines.jsonl", "body.json"])("works in every command, on %s", (file) => {
    expect(toolpact(["check", file], { cwd }).status).toBe(2);
    const [{ format, findings }] = command("check", file, "--json").json;
    expect([format, findings.map(({ rule }) => rule)]).toEqual(["speakers", ["unanswered-call", "orphan-result"]]);
    expect(command("pairs", file, "--json").json.map(({ status }) => status)).toEqual(["success", "in_progress"]);
    const rows = command("timeline", file, "--json").json;
    expect(rows.map(({ label }) => label)).toEqual(["user", "ls", "ls", "result"]);
    expect(rows[1].details.at(-1).text).toBe("one");
    expect(command("repair", file, "-o", "out").status).toBe(0);
    expect(command("check", "out", "--format", "speakers", "--json").json[0].findings).toEqual([]);
  });

  test("works in the library, by plugin or by instance", () => {
    const plugins = [require(join(cwd, "format.js"))];
    expect(checkHistory(TURNS, { toolpact: createToolpact({ plugins }) }).format).toBe("speakers");
    expect(repairHistory(TURNS, { plugins }).messages.slice(3)).toEqual([
      { speaker: "program", run: "b", gave: expect.stringContaining("unknown"), failed: true },
      { speaker: "person", says: expect.stringMatching(/^\[The result of lost.*\ntwo$/) },
    ]);
  });
});

test("a call and its result may be one object", () => {
  const steps = {
    name: "steps",
    traits: { results: "inline" },
    recognises: (entry) => Array.isArray(entry.steps),
    read: (entry) => ({
      role: "assistant",
      parts: entry.steps.flatMap(({ id, out }, index) => [
        { type: "call", path: ["steps", index], id, name: "ls", input: {} },
        ...(out === undefined ? [] : [{ type: "result", path: ["steps", index], id, content: out }]),
      ]),
    }),
    write: ({ parts }) => ({
      steps: parts.filter(({ type }) => type === "result").map(({ id, content }) => ({ id, out: content })),
    }),
  };
  const plugins = [{ apiVersion: 1, name: "steps", historyFormats: [steps] }];
  expect(repairHistory([{ steps: [{ id: "a" }, { id: "b", out: "ok" }] }], { plugins }).messages).toEqual([
    {
      steps: [
        { id: "a", out: expect.stringContaining("unknown") },
        { id: "b", out: "ok" },
      ],
    },
  ]);
});

test("a file with a request on each line is a history a line, and only the damaged line changes", () => {
  const call = { role: "assistant", content: [{ type: "tool_use", id: "a", name: "ls", input: {} }] };
  const sound = '{"model": "m", "messages": [{"role": "user", "content": "hi"}]}\n';
  const input = sound + jsonLines([{ messages: [call] }]) + sound;
  expect(toolpact(["check", "-", "--json"], { input }).json[0].findings).toMatchObject([
    { location: "line 2: messages[0].content[0]" },
  ]);
  const lines = toolpact(["repair", "-", "-o", "-"], { input }).stdout.split(/(?<=\n)/);
  expect([lines[0], JSON.parse(lines[1]).messages.length, lines[2]]).toEqual([sound, 2, sound]);
});
