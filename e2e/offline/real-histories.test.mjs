// `check`, `repair` and `pairs` on real users' transcripts, and on requests that providers accepted.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { dataFiles, needsData, readLines, scratch, toolpact } from "../support/project.mjs";

const blocksOf = (content) => (Array.isArray(content) ? content : []);
const toolUses = (content) => blocksOf(content).filter(({ type }) => /^(\w+_)?tool_use$/.test(type));

/** The names of the tools that a message calls, found with none of toolpact's code. */
const CALLED = {
  anthropic: ({ content }) => toolUses(content).map(({ name }) => name),
  "openai-chat": ({ tool_calls }) => (tool_calls ?? []).map((call) => (call.function ?? call.custom).name),
  bedrock: ({ content }) => content.flatMap(({ toolUse }) => toolUse?.name ?? []),
  gemini: ({ parts = [] }) =>
    parts.flatMap((part) => (part.executableCode ? "code_execution" : (part.functionCall?.name ?? []))),
};

function assertNoError(files) {
  const run = toolpact(["check", ...files]);
  assert.equal(run.status, 0, run.stdout + run.stderr);
}

function assertUnchanged(file) {
  const run = toolpact(["repair", file, "--output", "-"], { encoding: "latin1" });
  assert.equal(run.status, 0, run.stderr);
  assert.ok(run.stdout === readFileSync(file, "latin1"), `repair changed ${file}`);
}

function assertCalls(file, names) {
  const run = toolpact(["pairs", file, "--json"]);
  assert.equal(run.status, 0, run.stderr);
  assert.deepEqual(run.json.map((pair) => pair.tool_name).sort(), names.toSorted(), file);
}

/** A compaction writes earlier lines again, so a call counts once for each id. */
function calledInTranscript(file) {
  const calls = readLines(file).flatMap((line) => (line.type === "assistant" ? toolUses(line.message.content) : []));
  return [...new Map(calls.map(({ id, name }) => [id, name])).values()];
}

test("healthy transcripts get no error, come back byte for byte, and have their calls counted", needsData, () => {
  const files = dataFiles("real/transcripts/healthy", /\.jsonl$/);
  assert.ok(files.length > 10);
  assertNoError(files);
  for (const file of files) {
    assertUnchanged(file);
    assertCalls(file, calledInTranscript(file));
  }
});

test("each damaged transcript gets an error, and none once it is repaired", needsData, () => {
  const files = dataFiles("real/transcripts/damaged", /\.jsonl$/);
  assert.ok(files.length > 0);
  for (const file of files) {
    assert.equal(toolpact(["check", file]).status, 1, file);
    const repaired = join(scratch(), basename(file));
    const run = toolpact(["repair", file, "--output", repaired]);
    assert.equal(run.status, 0, run.stderr);
    assertNoError([repaired]);
  }
});

for (const [format, called] of Object.entries(CALLED)) {
  test(`${format} requests get no error, come back byte for byte, and have their calls counted`, needsData, () => {
    const [log] = dataFiles("real/requests", new RegExp(`^${format}\\.bodies\\.jsonl$`));
    const bodies = readFileSync(log, "utf8").split(/(?<=\n)/);
    const folder = scratch(Object.fromEntries(bodies.map((body, index) => [`${index}.json`, body])));
    const files = bodies.map((_, index) => join(folder, `${index}.json`));
    assertNoError([log, ...files]);
    assertUnchanged(log);
    const names = readLines(log).flatMap((body) => (body.messages ?? body.contents).flatMap(called));
    assert.ok(names.length > 0);
    assertCalls(log, names);
  });
}

test("what Gemini CLI sent gets no error, comes back byte for byte, and has its calls counted", needsData, () => {
  const files = dataFiles("recordings/gemini-cli", /\.contents\.jsonl$/);
  assert.ok(files.length > 0);
  assertNoError([...files, "--target", "gemini-3"]);
  for (const file of files) {
    assertUnchanged(file);
    assertCalls(file, readLines(file).flatMap(CALLED.gemini));
  }
});

test("Gemini CLI's sessions get no error, come back byte for byte, and have each call once", needsData, () => {
  const recorded = dataFiles("recordings/gemini-cli", /\.session\.jsonl$/);
  const files = [...recorded, ...dataFiles("real/sessions/gemini-cli", /\.jsonl?$/)];
  assert.ok(recorded.length > 0);
  assertNoError(files);
  for (const file of files) {
    assertUnchanged(file);
    const calls = readLines(file).flatMap(({ toolCalls = [] }) => toolCalls);
    assertCalls(file, [...new Map(calls.map(({ id, name }) => [id, name])).values()]);
  }
});
