// The timeline's rows and totals, on recordings of real agents. The page has the tests timeline-*.test.mjs.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { DATA, dataFiles, needsData, readLines, toolpact } from "../support/project.mjs";

const rowsOf = (file) => toolpact(["timeline", file, "--json"]).json;

test("each recording shows the calls that pairs finds, each with its own result and hooks", needsData, () => {
  const files = [
    ...dataFiles("recordings/claude-code/transcripts", /\.transcript\.jsonl$/),
    ...dataFiles("recordings/pi", /jsonl$/),
    ...dataFiles("public", /jsonl$/),
    ...dataFiles("recordings/claude-code/hooks", /^(par|sub|same)/),
  ];
  for (const file of files) {
    const calls = rowsOf(file).filter(({ call, depth }) => call && (depth === 0 || file.endsWith("hooks.jsonl")));
    const pairs = toolpact(["pairs", file, "--json"]).json;
    assert.deepEqual(
      calls.map(({ label, call }) => [label, call.durationMs]),
      pairs.map((pair) => [pair.tool_name, pair.duration_ms]),
      file,
    );
    const hooks = readLines(file).filter(({ attachment }) => attachment?.type.startsWith("hook_"));
    pairs.forEach(({ tool_use_id, status }, index) => {
      const count = (kind) => calls[index].details.filter((detail) => detail.kind === kind).length;
      assert.deepEqual(
        [count("result"), count("hook")],
        [
          Number(status !== "in_progress"),
          hooks.filter(({ attachment }) => attachment.toolUseID === tool_use_id).length,
        ],
        `${file} ${tool_use_id}`,
      );
    });
  }
});

test("recorded subagents stand under their call, and a compaction between its two halves", needsData, () => {
  const outline = (name) =>
    rowsOf(join(DATA, `recordings/claude-code/${name}.jsonl`))
      .filter(({ call, label }) => call || label === "compact boundary")
      .map(({ depth, label }) => ">".repeat(depth) + label);
  for (const name of [
    "transcripts/subagent.transcript",
    "transcripts/subagent-background.transcript",
    "hooks/subagent.hooks",
  ])
    assert.deepEqual(outline(name), ["Agent", ">Read"], name);
  assert.deepEqual(outline("transcripts/compaction.transcript"), ["Read", "compact boundary", "Read"]);
});

test("the totals of each kind of recording are those of pairs", needsData, () => {
  const files = [
    ...dataFiles("public", /jsonl$/),
    ...dataFiles(
      "recordings",
      /(subagent|same-id|duplicate-lines|sigkill-mid-stream)[\w-]*\.(hooks|transcript|stdout)\.jsonl$/,
    ),
    ...dataFiles("recordings", /^(codex|gemini-cli)\/odd-calls\.(hooks|rollout|stream)/),
  ];
  const totalsOf = (command, file) => /^\d+ calls?\b.*$/m.exec(toolpact([command, file]).stdout)[0];
  for (const file of files) assert.equal(totalsOf("timeline", file), totalsOf("pairs", file), file);
});

test("each way in which Claude Code records a denial is marked, and an interruption is not", needsData, () => {
  const isDenied = (name) =>
    rowsOf(join(DATA, `recordings/claude-code/${name}.jsonl`)).some(({ marks }) => marks?.includes("denied"));
  for (const name of [
    "transcripts/denied-by-host.transcript",
    "transcripts/pre-hook-deny.transcript",
    "hooks/denied-by-rule.hooks",
    "hooks/pre-hook-exit-2.hooks",
    "protocol/deny.stdout",
  ])
    assert.ok(isDenied(name), name);
  for (const name of [
    "transcripts/interrupted-while-running.transcript",
    "transcripts/parallel.transcript",
    "hooks/interrupted-while-running.hooks",
  ])
    assert.ok(!isDenied(name), name);
});
