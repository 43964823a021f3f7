// The real CLI and real pi resume what `repair` has mended.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { claude, environment, pi, PI } from "../support/programs.mjs";
import {
  DATA,
  dataFiles,
  jsonLines,
  needsData,
  parseLines,
  readLines,
  scratch,
  toolpact,
} from "../support/project.mjs";
import { blocksOf, resultsIn, scriptedApi, textOf } from "../support/scripted-api.mjs";

const wordsOf = (message) =>
  blocksOf(message).flatMap((block) => (block.type === "tool_result" ? wordsOf(block) : (block.text?.trim() ?? [])));

/** What the API did not get of the prompts, answers and results in a transcript. */
async function lostOnResume(content, original = content) {
  const [cwd, api] = [scratch({ "s.jsonl": content }), await scriptedApi()];
  await claude(api, cwd, ["--resume", join(cwd, "s.jsonl"), "--no-session-persistence"], "next");
  if (api.requests.length === 0) return ["everything"];
  const sent = api.requests[0].messages.flatMap(wordsOf);
  const entries = new Map(
    parseLines(original)
      .filter(({ type, isApiErrorMessage }) => /^(user|assistant)$/.test(type) && !isApiErrorMessage)
      .map((entry) => [entry.uuid, entry]),
  );
  return [...entries.values()]
    .flatMap(({ message }) => wordsOf(message))
    .filter((words) => {
      const index = sent.findIndex((one) => one === words || one.startsWith(`${words}\n`));
      return index < 0 || !sent.splice(index, 1);
    });
}

function repaired(content) {
  const run = toolpact(["repair", "-", "-o", "-"], { input: content });
  assert.equal(run.status, 0, run.stderr);
  assert.equal(toolpact(["check", "-"], { input: run.stdout }).status, 0);
  return run.stdout;
}

for (const file of [
  ...dataFiles("recordings/claude-code/resume", /\.transcript\.jsonl$/),
  ...dataFiles("recordings/claude-code/transcripts", /^same-id/),
]) {
  const content = readFileSync(file, "utf8");
  if (!content.includes('"type":"user"')) continue;
  test(`${basename(file, ".transcript.jsonl")}: the API gets all that the file held`, async () => {
    assert.deepEqual(await lostOnResume(repaired(content), content), []);
  });
}

test("without repair, content is lost; so the tests above can fail", needsData, async () => {
  for (const name of ["resume/null-parent-mid", "transcripts/same-id-twice"]) {
    assert.notDeepEqual(
      await lostOnResume(readFileSync(join(DATA, `recordings/claude-code/${name}.transcript.jsonl`), "utf8")),
      [],
    );
  }
});

test("damage in a whole file, with its last-prompt lines, is mended too", needsData, async () => {
  const lines = readLines(join(DATA, "recordings/claude-code/resume/base.transcript.jsonl"));
  const isResult = (id) => (line) => line.type === "user" && line.message.content[0].tool_use_id === id;
  const without = (id) => lines.filter((line) => !isResult(id)(line));
  for (const damaged of [without("toolu_2a"), without("toolu_2b"), without("toolu_3"), lines.toReversed()].map(
    jsonLines,
  )) {
    assert.deepEqual(await lostOnResume(repaired(damaged), damaged), []);
  }
});

test("of the recordings and the public transcripts, only same-id-twice has an error", needsData, () => {
  const folders = [
    "recordings/claude-code/transcripts",
    "recordings/claude-code/v2.1.63",
    "recordings/pi",
    "public",
  ].map((folder) => join(DATA, folder));
  const { json } = toolpact(["check", "--json", ...folders]);
  assert.ok(json.length > 25);
  assert.deepEqual(
    json
      .filter(({ findings }) => findings.some(({ severity }) => severity === "error"))
      .map(({ file }) => basename(file)),
    ["same-id-twice.transcript.jsonl"],
  );
});

for (const version of Object.keys(PI)) {
  test(`pi ${version} resumes a repaired session with its own Anthropic provider`, async () => {
    const { input } = JSON.parse(
      readFileSync(new URL("../../test/histories/pi-result-of-aborted-turn.json", import.meta.url), "utf8"),
    );
    const cwd = scratch();
    const usage = {
      input: 1,
      output: 1,
      cacheRead: 0,
      cacheWrite: 0,
      totalTokens: 2,
      cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, total: 0 },
    };
    input[0].cwd = cwd;
    input[2].message.usage = usage;
    const damaged = jsonLines(input).replace('{"type":"message","id":"e1"', '{"type":"message","id":"lo$&');

    async function resume(content) {
      const api = await scriptedApi();
      const env = environment(api, {
        PI_CODING_AGENT_DIR: scratch({ "models.json": { providers: { anthropic: { baseUrl: api.url } } } }),
      });
      writeFileSync(join(cwd, "s.jsonl"), content);
      await pi(
        version,
        ["--provider", "anthropic", "--model", "claude-sonnet-4-5", "--session", join(cwd, "s.jsonl"), "-p", "next"],
        { cwd, env, extension: null },
      );
      return api.requests[0];
    }

    assert.doesNotMatch(JSON.stringify((await resume(damaged))?.messages ?? ""), /Water bed 2|water\.sh/);
    const request = await resume(repaired(damaged));
    assert.match(JSON.stringify(request.messages), /Water bed 2.*water\.sh 2.*Carry on/);
    assert.equal(textOf(resultsIn(request).toolu_water), "4 litres");
  });
}
