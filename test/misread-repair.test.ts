import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { withToolpact } from "../src/adapters/ai-sdk";
import { anthropic } from "../src/formats/anthropic";
import { checkHistory, createToolpact, repairHistory } from "../src/index";
import { TextSource } from "../src/io/text-source";
import { repairFile } from "../src/sources/repair-file";
import { BUILDERS } from "./history-builders";
import { jsonLines, ROOT, scratch, toolpact } from "./run-cli";

const sample = (name) => JSON.parse(readFileSync(join(__dirname, "misread", `${name}.json`), "utf8")).input;
const faultsIn = (history) => checkHistory(history).findings.map(({ severity, rule }) => `${severity} ${rule}`);
const instance = createToolpact();

function repaired(text) {
  const { bytes, leftOut, ...report } = repairFile(new TextSource(join(scratch({ in: text }), "in")), instance);
  return { ...report, out: Array.from(bytes, String).join(""), leftOut: leftOut.map(String) };
}

/** The messages that the links lead through, from the last entry. */
function conversationOf(entries) {
  const byId = new Map<string, unknown>(entries.map((entry) => [entry.uuid ?? entry.id, entry]));
  const messages = [];
  for (let entry = entries.at(-1); entry; entry = byId.get(entry.parentUuid ?? entry.parentId)) {
    byId.delete(entry.uuid ?? entry.id);
    if (entry.message) messages.unshift(entry.message);
  }
  return messages;
}

describe("entries with one id", () => {
  const talk = ["user", "assistant", "user", "assistant"].map((role, index) => [role, ["text", `words ${index}`]]);

  test("a result and a prompt both stay in the conversation", () => {
    const input = sample("claude-code-shared-uuid");
    expect(faultsIn(input)).toEqual(["error shared-entry-id"]);
    const { out, remaining } = repaired(jsonLines(input));
    const entries = out
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect([remaining, faultsIn(entries)]).toEqual([[], []]);
    expect(conversationOf(entries)).toEqual(input.map(({ message }) => message));
  });

  test.each(["claude-code", "pi"])("%s: each link to a shared id keeps its meaning", (format) => {
    const sound = BUILDERS[format](talk);
    const entries = JSON.parse(JSON.stringify(sound).replaceAll('"e3"', '"e0"'));
    expect(faultsIn(entries)).toEqual(["error shared-entry-id"]);
    expect(conversationOf(repairHistory(entries).messages)).toEqual(conversationOf(sound));
  });

  test.each(["claude-code", "pi"])("%s: an entry that is written again is no fault", (format) => {
    const entries = BUILDERS[format](talk);
    expect(faultsIn([...entries, { ...entries.at(-1), cwd: "/elsewhere" }])).toEqual([]);
  });

  test("the earlier copy of a mended entry is taken out, and handed back", () => {
    const [orphan] = BUILDERS["claude-code"]([["user", ["result", "gone", "a.txt"]]]);
    const { messages, remaining, removed } = repairHistory([orphan, orphan]);
    expect([messages.length, remaining, removed]).toEqual([1, [], orphan.message.content]);
  });
});

test("a result that goes around its own call stays a result", () => {
  const sound = BUILDERS["claude-code"]([
    ["user", ["text", "go"]],
    ["assistant", ["call", "a", "ls"]],
    ["user", ["result", "a", "a.txt"]],
  ]);
  expect(repairHistory(sound.with(3, { ...sound[3], parentUuid: "e1" })).messages).toEqual(sound);
});

describe("a glued entry", () => {
  const prompt = '{"role":"user","content":"Water the beds."}\n';
  const next = '{"role":"user","content":"And the pots."}\n';

  test("is recovered after a colon", () => {
    expect(repaired(sample("glued-after-a-colon"))).toMatchObject({ out: prompt + next, leftOut: ['{"role":'] });
  });

  const call = { type: "tool_use", id: "a", name: "add_user", input: { role: "admin", content: "x" } };
  const answer = { role: "assistant", content: [{ type: "text", text: "On it." }, call] };
  const transcript = (uuid, message) => ({ type: message.role, message, uuid, parentUuid: null });
  const rollout = (payload) => ({ type: "response_item", payload });
  const said = { role: "user", content: "Go." };
  const item = { type: "function_call", call_id: "a", name: "ls", arguments: "{}" };

  test.each([
    ["messages", said, answer, said],
    ["Gemini", ...["user", "model", "user"].map((role) => ({ role, parts: [{ text: "a" }, { text: "b" }] }))],
    ["Claude Code", transcript("u", said), transcript("a", answer), { ...transcript("v", said), parentUuid: "u" }],
    ["Codex", rollout(said), rollout(item), rollout(said)],
  ])("%s: is recovered after a cut at any place, and no piece of the cut entry is", (_, first, cut, last) => {
    const line = JSON.stringify(cut);
    for (let length = 1; length < line.length; length++) {
      const torn = jsonLines([first]) + line.slice(0, length);
      expect([length, repaired(torn + jsonLines([last])).out]).toEqual([length, jsonLines([first, last])]);
      expect([length, repaired(torn).out]).toEqual([length, jsonLines([first])]);
    }
  });
});

describe("a message for results that has none", () => {
  const input = sample("ai-sdk-empty-tool-message");
  const output = { type: "text", value: "ok" };
  const results = { role: "tool", content: [{ type: "tool-result", toolCallId: "a", toolName: "t", output }] };

  test("gives way to the missing result, in withToolpact too", () => {
    const { messages, remaining } = repairHistory(input);
    const made = { role: "tool", content: [{ toolCallId: "a", output: { type: "error-text" } }] };
    expect([messages, remaining]).toMatchObject([[input[0], input[1], made, input[3]], []]);
    expect(withToolpact({ messages: input }).messages).toEqual(messages);
  });

  test.each([[[]], [""], [null], [undefined]])("content %j beside the real results is only removed", (content) => {
    const history = [input[0], input[1], { role: "tool", content }, results];
    expect(faultsIn(history)).toEqual(["warning empty-content"]);
    expect(repairHistory(history).messages).toEqual(history.toSpliced(2, 1));
  });

  test.each([{ role: "function", parts: [] }, { role: "tool" }, { role: "user", parts: [] }])("Gemini: %j", (empty) => {
    const history = [
      { role: "user", parts: [{ text: "Go." }] },
      { role: "model", parts: [{ functionCall: { name: "ls", args: {} } }] },
      empty,
    ];
    const { messages, remaining } = repairHistory(history);
    const made = { role: "user", parts: [{ functionResponse: { name: "ls" } }] };
    expect([messages, remaining]).toMatchObject([[history[0], history[1], made], []]);
  });
});

test.each([
  ["lone-reasoning", [{ type: "reasoning", id: "rs_1", summary: [] }]],
  [
    "stray-approval",
    [{ role: "tool", content: [{ type: "tool-approval-response", approvalId: "a", approved: true }] }],
  ],
])("%s is left where nothing else would be", (rule, history) => {
  const remaining = [{ rule, severity: "error", message: expect.stringContaining("would leave no message") }];
  expect(repairHistory(history)).toMatchObject({ messages: history, changes: [], remaining });
  expect(repaired(jsonLines(history))).toMatchObject({ out: jsonLines(history), changes: [], remaining });
});

describe("a format that writes wrongly", () => {
  const history = BUILDERS.anthropic([
    ["assistant", ["call", "a", "ls"]],
    ["user", ["text", "Still there?"]],
  ]);

  test.each([
    [({ stored }) => stored, "would fail unanswered-call at its messages[0].content[0]"],
    [() => ({ role: "nobody" }), "would be refused"],
  ])("gets an error from repairHistory", (write, words) => {
    const plugins = [{ apiVersion: 1, name: "careless", historyFormats: [{ ...anthropic, name: "careless", write }] }];
    expect(repairHistory(history, { plugins, format: "careless" }).remaining).toMatchObject([
      { rule: "failed-repair", severity: "error", message: expect.stringContaining(words) },
    ]);
  });

  test.each([["--in-place"], ["--dry-run"], ["-o", "-"], ["-o", "out"]])("%s: exit 1, and no change", (...flags) => {
    const plugin = `const { anthropic } = require(${JSON.stringify(join(ROOT, "dist/formats/anthropic"))});
      module.exports = { apiVersion: 1, name: "careless", historyFormats: [{ ...anthropic, name: "careless", write: () => ({ role: "user", content: "lost" }) }] };`;
    const text = jsonLines(history);
    const cwd = scratch({ in: text, "careless.cjs": plugin });
    const run = toolpact(["repair", "in", "--plugin", "./careless.cjs", ...flags], { cwd });
    expect(run.status).toBe(1);
    expect(run.stdout + run.stderr).toMatch(/\[failed-repair\]\n0 changes/);
    expect(run.stdout.startsWith(text)).toBe(flags[1] === "-");
    const files = readdirSync(cwd).filter((name) => name !== "careless.cjs");
    expect(files).toEqual(flags[1] === "out" ? ["in", "out"] : ["in"]);
    for (const name of files) expect(readFileSync(join(cwd, name), "utf8")).toBe(text);
  });
});
