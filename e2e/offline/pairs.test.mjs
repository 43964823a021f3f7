// `pairs` on every recording, against what a plain scan of the file finds.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { DATA, dataFiles, jsonLines, needsData, readLines, toolpact } from "../support/project.mjs";

/** The recordings' inputs are short, so a summary is one whole argument, or else the input as JSON. */
function inputSummary(input) {
  const json = JSON.stringify(input);
  return (
    input.command ??
    input.pattern ??
    input.file_path ??
    input.path ??
    input.query ??
    input.description ??
    (json === "{}" ? "" : json)
  );
}

function statusOf(ending, hasFailed) {
  if (!ending) return "in_progress";
  return hasFailed ? "failure" : "success";
}

const pairsOf = (file) => {
  const run = toolpact(["pairs", file, "--json"]);
  assert.equal(run.status, 0, run.stderr);
  return run.json;
};

test("every hook log", needsData, () => {
  const files = dataFiles("recordings/claude-code", /\.hooks\.jsonl$/);
  assert.ok(files.length > 20);
  for (const file of files) {
    const events = readLines(file);
    const expected = events.flatMap((pre, index) => {
      if (pre.hook_event_name !== "PreToolUse") return [];
      const later = events.slice(index + 1);
      const post = later.find(
        (event) => event.tool_use_id === pre.tool_use_id && /^PostToolUse/.test(event.hook_event_name),
      );
      const closer = later.find((event) => /^(PostToolBatch|Interrupt|Stop|SessionEnd)$/.test(event.hook_event_name));
      const status = statusOf(post, post?.hook_event_name !== "PostToolUse");
      const { tool_use_id, tool_name } = pre;
      return {
        tool_use_id,
        tool_name,
        status,
        duration_ms: post?.duration_ms ?? null,
        closed_by: (!post && closer?.hook_event_name) || null,
        file,
        session_id: pre.session_id,
        input_summary: inputSummary(pre.tool_input),
      };
    });
    assert.deepEqual(pairsOf(file), expected, file);
  }
});

test("every transcript", needsData, () => {
  const files = [
    ...dataFiles("recordings/claude-code", /(\.transcript|agent-\w+)\.jsonl$/),
    ...dataFiles("public", /^claude-code/),
  ];
  assert.ok(files.length > 50);
  for (const file of files) {
    const lines = readLines(file);
    const messages = [
      ...new Map(
        lines.filter((line) => /^(user|assistant)$/.test(line.type)).map((line) => [line.uuid, line]),
      ).values(),
    ];
    const blocks = messages.flatMap(({ message, timestamp }) =>
      [message.content].flat().map((block) => ({ ...block, timestamp })),
    );
    const calls = blocks.filter((block) => block.type === "tool_use");
    const results = blocks.filter((block) => block.type === "tool_result");
    const onlyStarted = lines.filter(
      (line) => line.type === "call-started" && !calls.some((call) => call.id === line.toolUseId),
    );
    const expected = [...calls, ...onlyStarted.map((line) => ({ id: line.toolUseId, name: line.name }))].map((call) => {
      const index = results.findIndex((result) => result.tool_use_id === call.id);
      const [result] = index < 0 ? [] : results.splice(index, 1);
      const ms = Date.parse(result?.timestamp) - Date.parse(call.timestamp);
      return [call.id, call.name, statusOf(result, result?.is_error), ms >= 0 ? ms : null];
    });
    assert.deepEqual(
      pairsOf(file).map((pair) => [pair.tool_use_id, pair.tool_name, pair.status, pair.duration_ms]),
      expected,
      file,
    );
  }
});

test("the reported faults of hook logs", needsData, () => {
  const cases = {
    "duplicate-delivery": /2 calls: 2 success\n2 events in no pair: 1 PreToolUse, 1 PostToolUse/,
    "no-post-after-denial": /water.sh 2 +no result +-\nBash +.\/water.sh 2 +success/,
    "permission-request-without-id": /2 calls: 2 success\n1 event in no pair: 1 PermissionRequest/,
  };
  for (const [name, expected] of Object.entries(cases)) {
    const { input } = JSON.parse(readFileSync(join(DATA, "hook-logs", `${name}.json`), "utf8"));
    assert.match(toolpact(["pairs", "-"], { input: jsonLines(input) }).stdout, expected);
  }
});
