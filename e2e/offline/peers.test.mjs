// Keeps docs/reference/peers.md true.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { AIMessage, HumanMessage, ToolMessage } from "@langchain/core/messages";
import { patch } from "../peers/deepagents.mjs";
import { MODEL, transformMessages } from "../peers/pi.mjs";
import { E2E, ROOT, scratch, toolpact } from "../support/project.mjs";

const page = readFileSync(join(ROOT, "docs/reference/peers.md"), "utf8");
const [[, , ...peers], [columns, , ...faults]] = page.match(/(^\|.*\n)+/gm).map((table) =>
  table
    .trim()
    .split("\n")
    .map((row) => row.split("|").slice(1, -1))
    .map((cells) => cells.map((cell) => cell.replaceAll("`", "").trim())),
);
const faultsLeftBy = (peer) => faults.filter((row) => row[columns.indexOf(peer)] === "fails").map(([name]) => name);

for (const [peer, name, version, , failing] of peers) {
  test(`${peer} has the results that the page gives`, () => {
    const folder = name === "ai" ? peer : name;
    assert.equal(JSON.parse(readFileSync(join(E2E, "node_modules", folder, "package.json"))).version, version);
    const { stdout } = toolpact(["conform", join(E2E, "peers", `${peer}.mjs`), "--reporter", "json"], {
      cwd: scratch(),
    });
    const { results, passed, errors } = JSON.parse(stdout);
    assert.ok(passed > 0 && errors === 0);
    const failed = results.filter(({ status }) => status === "failed");
    const requirements = new Set(failed.flatMap(({ requirements, breaks }) => breaks ?? requirements));
    assert.equal([...requirements].sort().join(", ") || "none", failing);
    const fixtures = failed.flatMap(({ id }) => /^repair\/openai-chat\/(.*)/.exec(id)?.[1] ?? []);
    assert.deepEqual(fixtures, faultsLeftBy(peer));
    assert.ok(!failed.some(({ id }) => id === "law/repair/still-accepted"));
  });
}

// From here on there is no adapter and no judge. A history is a list of steps, and has one call, whose id is "a".
const HISTORIES = {
  "missing-results": "user call user",
  "orphan-result": "user answer result user",
  "history-cut-at-a-result": "result answer user",
  "repeated-result": "user call result result answer user",
  "result-after-the-user": "user call user result answer user",
  "result-a-turn-late": "user call user answer result user",
  "result-before-its-call": "user result call user",
};

/** Runs a function on a project's own messages, and gives the steps that come out. Any new message is a result. */
function direct(run, spellings, isResult) {
  return (history) => {
    const stepOf = (message) =>
      Object.keys(spellings).find((step) => JSON.stringify(spellings[step]) === JSON.stringify(message));
    return run(history.split(" ").map((step) => spellings[step]))
      .map((message) => (isResult(message) ? "result" : stepOf(message)))
      .join(" ");
  };
}

const piAnswer = (block) => ({ role: "assistant", content: [block], ...MODEL, model: MODEL.id, stopReason: "stop" });
const aiPart = { toolCallId: "a", toolName: "Read" };
const pruning = ({ pruneMessages }) =>
  direct(
    (messages) => pruneMessages({ messages, toolCalls: "before-last-2-messages" }),
    {
      user: { role: "user", content: "Go." },
      answer: { role: "assistant", content: "Done." },
      call: { role: "assistant", content: [{ type: "tool-call", ...aiPart, input: {} }] },
      result: { role: "tool", content: [{ type: "tool-result", ...aiPart, output: { type: "text", value: "ok" } }] },
    },
    ({ role }) => role === "tool",
  );
const DIRECT = {
  pi: direct(
    (messages) => transformMessages(messages, MODEL),
    {
      user: { role: "user", content: "Go." },
      answer: piAnswer({ type: "text", text: "Done." }),
      call: piAnswer({ type: "toolCall", id: "a", name: "Read", arguments: {} }),
      result: { role: "toolResult", toolCallId: "a", toolName: "Read", content: [{ type: "text", text: "ok" }] },
    },
    ({ role }) => role === "toolResult",
  ),
  deepagents: direct(
    patch,
    {
      user: new HumanMessage("Go."),
      answer: new AIMessage("Done."),
      call: new AIMessage({ content: "", tool_calls: [{ id: "a", name: "Read", args: {} }] }),
      result: new ToolMessage({ content: "ok", tool_call_id: "a" }),
    },
    (message) => ToolMessage.isInstance(message),
  ),
  "ai-6": pruning(await import("ai-6")),
  "ai-7": pruning(await import("ai-7")),
};

for (const [peer, run] of Object.entries(DIRECT)) {
  test(`each fault that ${peer} leaves is there when it is called directly`, () => {
    assert.equal(run("user call result"), "user call result");
    for (const fault of faultsLeftBy(peer)) {
      const output = run(HISTORIES[fault]);
      assert.match(output.replace("call result", ""), /call|result/, `${fault} gave: ${output}`);
    }
  });
}

test("pruning changes a valid history when it is called directly", () => {
  for (const peer of ["ai-6", "ai-7"]) assert.equal(DIRECT[peer]("user call result answer user"), "user answer user");
});
