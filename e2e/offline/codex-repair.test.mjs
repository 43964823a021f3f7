// Real Codex resumes what `repair` has mended, and real rollouts and requests are found healthy.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { codex } from "../support/codex.mjs";
import { DATA, dataFiles, jsonLines, needsData, readLines, scratch, toolpact } from "../support/project.mjs";
import { customCall, functionCall, outputOf } from "../support/responses-api.mjs";

const isItem = (line, type, id) => line.payload.type === type && line.payload.call_id === id;
const echo = (id) => functionCall(id, "exec_command", { cmd: `echo ${id}-said` });

function repaired(file) {
  const output = join(scratch(), basename(file));
  const run = toolpact(["repair", file, "-o", output]);
  assert.equal(run.status, 0, run.stderr);
  return readFileSync(output);
}

/** The lines of a rollout, less two outputs and a call, and with an output glued to a torn line. */
function damaged(lines) {
  const lost = [
    ["function_call_output", "unanswered"],
    ["custom_tool_call_output", "patch"],
    ["function_call", "orphan"],
  ];
  return lines
    .filter((line) => !lost.some(([type, id]) => isItem(line, type, id)))
    .map((line) => (isItem(line, "function_call_output", "glued") ? `{"timestamp":"20${JSON.stringify(line)}` : line));
}

test("Codex resumes a repaired rollout, and sends what the repair made", async () => {
  const cwd = scratch();
  const patch = customCall("patch", "apply_patch", "*** Begin Patch\n*** Add File: a.txt\n+a\n*** End Patch");
  const { home, env } = await codex([[echo("unanswered"), echo("orphan")], [patch], [echo("glued")]], { cwd });
  const sessions = join(home, "sessions");
  const name = readdirSync(sessions, { recursive: true }).find((path) => path.endsWith(".jsonl"));
  const file = join(sessions, name);
  const lines = readLines(file);
  async function resume() {
    const { api, stderr } = await codex([], { cwd, env, args: ["resume", lines[0].payload.id, "next"] });
    assert.equal(api.requests.length, 1, stderr);
    return api.requests[0];
  }

  writeFileSync(file, jsonLines(damaged(lines)));
  assert.equal(toolpact(["check", file]).status, 1);
  const mended = repaired(file);
  const before = await resume();
  assert.equal(outputOf(before, "unanswered"), "aborted");
  assert.equal(outputOf(before, "glued"), "aborted");
  assert.doesNotMatch(JSON.stringify(before), /orphan-said/);

  writeFileSync(file, mended);
  const after = await resume();
  assert.match(outputOf(after, "unanswered"), /outcome is unknown/);
  assert.match(outputOf(after, "patch"), /outcome is unknown/);
  assert.match(outputOf(after, "glued"), /glued-said/);
  assert.match(JSON.stringify(after.input.filter(({ role }) => role === "user")), /orphan-said/);
  assert.equal(toolpact(["check", join(scratch({ "body.json": after }), "body.json")]).status, 0);
  assert.equal(toolpact(["check", file]).status, 0);

  const ordinals = readLines(file).flatMap(({ ordinal }) => ordinal ?? []);
  assert.ok(ordinals.at(-1) > lines.at(-1).ordinal);
  assert.deepEqual(
    ordinals,
    [...new Set(ordinals)].sort((a, b) => a - b),
  );
});

/** Checks a healthy file against a plain scan of its items, and gives its pairs. */
function assertHealthy(file, items) {
  const check = toolpact(["check", file]);
  assert.equal(check.status, 0, check.stdout + check.stderr);
  assert.ok(repaired(file).equals(readFileSync(file)), file);
  const calls = items.filter(({ type }) => /_call$|^program$/.test(type));
  const pairs = toolpact(["pairs", file, "--json"]).json;
  assert.deepEqual(
    pairs.map((pair) => pair.tool_use_id.replace(/^\w+#\d+$/, "no id")).sort(),
    calls.map((call) => call.call_id ?? call.id ?? "no id").sort(),
    file,
  );
  return pairs;
}

test("real rollouts are healthy, with every call counted and every failure seen", needsData, () => {
  const files = [...dataFiles("real/rollouts", /\.jsonl$/), ...dataFiles("recordings/codex", /\.rollout\.jsonl$/)];
  assert.ok(files.length > 0);
  for (const file of files) {
    const lines = readLines(file);
    const items = lines.filter(({ type }) => type === "response_item").map(({ payload }) => payload);
    const failed = lines
      .filter(({ payload }) => payload.item?.status === "failed")
      .map(({ payload }) => payload.item.id);
    for (const { tool_use_id, status } of assertHealthy(file, items))
      if (failed.includes(tool_use_id)) assert.equal(status, "failure", `${file}: ${tool_use_id}`);
  }
});

test("real requests to the Responses API are healthy, with every call counted", needsData, () => {
  const bodies = readFileSync(join(DATA, "real/requests/openai-responses.bodies.jsonl"), "utf8").trim().split("\n");
  for (const body of bodies) assertHealthy(join(scratch({ "body.json": body }), "body.json"), JSON.parse(body).input);
});

test("an unanswered call gets an output right after it", needsData, () => {
  const { input } = JSON.parse(readFileSync(join(DATA, "histories/responses-unanswered-call.json"), "utf8"));
  const file = join(scratch({ "input.json": input }), "input.json");
  const check = toolpact(["check", file]);
  assert.equal(check.status, 1);
  assert.match(check.stdout, /call_1 has no result/);
  const items = JSON.parse(repaired(file));
  assert.deepEqual(items.toSpliced(2, 1), input);
  assert.deepEqual([items[2].type, items[2].call_id], ["function_call_output", "call_1"]);
});
