// The timeline page in Chromium: marks on closed rows, and findings with their commands.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { BIN, DATA, dataFiles, needsData, readLines, scratch, toolpact } from "../support/project.mjs";
import { example, isInSight, open, texts } from "../support/timeline-page.mjs";

/** Runs a command as a user would paste it, in a folder of its own. */
function paste(command) {
  const script = `toolpact() { "$NODE" "$BIN" "$@"; }; ${command}`;
  return spawnSync("sh", ["-c", script], { cwd: scratch(), env: { ...process.env, NODE: process.execPath, BIN } });
}

const findingsOf = (file) => toolpact(["check", file, "--json"]).json[0].findings;
const marked = (page) => texts(page, ".row:not([open]):has(.badge) :is(.label, .badge)");

test("a failed hook and a denial are marked on closed rows, and can be filtered for", async (t) => {
  const page = await open(t, example("fix-a-test.transcript.jsonl"));
  assert.deepEqual(await marked(page), ["Edit", "hook failed"]);
  // A denial is the call's outcome, so it needs no badge beside that.
  assert.ok(await isInSight(page.locator(".row:not([open]) .state", { hasText: "denied" })));
  for (const badge of await page.locator(".badge").all()) assert.ok(await isInSight(badge));
  await page.selectOption("#show", "denied");
  assert.deepEqual(await texts(page, ".row .text"), ["git push"]);
  assert.deepEqual(await marked(await open(t, example("denied.hooks.jsonl"))), ["Bash", "denied"]);
});

test("a hook that failed is named with its error, while its row is closed", async (t) => {
  const hook = (type, more) => ({
    type: "attachment",
    attachment: { type, hookEvent: "PreToolUse", hookName: "PreToolUse:Read", toolUseID: "a", ...more },
  });
  const content = [{ type: "tool_use", id: "a", name: "Read", input: {} }];
  const entries = [
    { type: "assistant", message: { role: "assistant", content } },
    hook("hook_non_blocking_error", { command: "./lint.sh", stderr: "<b>broken</b>", exitCode: 1 }),
    hook("hook_cancelled", { command: "sleep 3", timedOut: true, timeoutMs: 1000 }),
    {
      type: "system",
      subtype: "stop_hook_summary",
      hookInfos: [{ command: "./notify" }],
      hookErrors: ["no such file"],
    },
  ];
  const link = (index) => ({ uuid: `u${index}`, parentUuid: index === 0 ? null : `u${index - 1}`, sessionId: "s" });
  const page = await open(
    t,
    entries.map((entry, index) => ({ ...entry, ...link(index) })),
  );
  assert.deepEqual(await texts(page, ".row:not([open]) ~ * .hook-fault"), [
    "Hook PreToolUse:Read ./lint.sh <b>broken</b> (exit code 1)",
    "Hook PreToolUse:Read sleep 3 (timed out after 1.0 s)",
    "Hook Stop ./notify no such file",
  ]);
  await page.fill("#search", "notify");
  assert.deepEqual(await texts(page, ".hook-fault mark"), ["notify"]);
});

test("the count of findings leads to their rows", async (t) => {
  const page = await open(t, example("broken.transcript.jsonl"));
  await page.getByRole("link", { name: "1 finding" }).click();
  assert.equal(await page.locator(".row").count(), 1);
  assert.ok(await isInSight(page.locator(".item:has(summary:focus) .finding")));
});

test("pi's aborted turns are marked, also one with nothing in it", async (t) => {
  const said = (role, content, stopReason) => ({ type: "message", message: { role, content, stopReason } });
  const page = await open(t, [
    said("user", "go"),
    said("assistant", [], "aborted"),
    said("user", "again"),
    said("assistant", [{ type: "toolCall", id: "a", name: "bash", arguments: { command: "ls" } }], "aborted"),
    said("user", "once more"),
    said("assistant", [{ type: "text", text: "done" }], "stop"),
  ]);
  assert.deepEqual(await marked(page), ["assistant", "aborted", "bash", "aborted"]);
});

for (const [kind, name] of [
  ["plain", "plain.jsonl"],
  ["full of shell syntax", '-it\'s $(echo a) `b` "c";  d.jsonl'],
  ["full of controls", "line\nbreak\u202e 100%.jsonl"],
])
  test(`a finding gives its line, and a command that mends a file whose name is ${kind}`, async (t) => {
    const file = join(scratch({ [name]: readFileSync(example("broken.transcript.jsonl"), "utf8") }), name);
    const page = await open(t, file);
    assert.match(
      await page.locator(".call + .findings").innerText(),
      /line 27: the id toolu_dup is used by an earlier/,
    );
    assert.equal(paste(await page.locator(".mend code").innerText()).status, 0);
    assert.deepEqual(findingsOf(file), []);
  });

test("a fault that is mended only on request has --mend in its command", async (t) => {
  const history = [
    {
      role: "user",
      content: [
        { type: "text", text: "" },
        { type: "text", text: "go" },
      ],
    },
    { role: "assistant", content: [{ type: "tool_use", id: "a", name: "ls", input: {} }] },
    { role: "user", content: [{ type: "tool_result", tool_use_id: "a", content: "ok" }] },
  ];
  const lines = history.map((message, index) => ({
    type: message.role,
    uuid: `u${index}`,
    parentUuid: index === 0 ? null : `u${index - 1}`,
    sessionId: "s",
    message,
  }));
  const file = join(scratch({ "s.jsonl": lines.map((line) => JSON.stringify(line)).join("\n") }), "s.jsonl");
  const command = await (await open(t, file)).locator(".mend code").innerText();
  assert.match(command, / --mend [a-z-]+$/);
  paste(command);
  assert.deepEqual(findingsOf(file), []);
});

test("of the many findings of one message a few show at first, and a search brings out any", async (t) => {
  const content = Array.from({ length: 50 }, (_, index) => ({
    type: "tool_use",
    id: `t${index}x`,
    name: "ls",
    input: {},
  }));
  const page = await open(t, [
    { type: "assistant", uuid: "a", parentUuid: null, sessionId: "s", message: { role: "assistant", content } },
    { type: "user", uuid: "b", parentUuid: "a", sessionId: "s", message: { role: "user", content: "go" } },
  ]);
  assert.equal(await page.locator(".finding").count(), 3);
  await page.fill("#search", "t42x");
  assert.deepEqual(await texts(page, ".finding mark"), ["t42x"]);
  await page.getByRole("button", { name: "Show 47 more" }).click();
  assert.equal(await page.locator(".finding").count(), 50);
});

test("every aborted turn of a real session of pi is marked", needsData, async (t) => {
  const file = join(DATA, "public/pi-v1.jsonl");
  const cutShort = readLines(file).filter(({ message }) => ["aborted", "error"].includes(message?.stopReason));
  const page = await open(t, file);
  await page.selectOption("#show", "aborted");
  const rows = cutShort.reduce((sum, { message }) => sum + Math.max(1, message.content.length), 0);
  assert.equal(await page.locator(".badge").count(), rows);
});

test("in each damaged recording, a finding's command mends it", needsData, () => {
  const files = [
    ...dataFiles("recordings/claude-code/resume", /(gap|mid|cycle|result|line|reversed)\.transcript\.jsonl$/),
    ...dataFiles("real/transcripts/damaged", /jsonl$/),
  ];
  const shownOf = (file) => toolpact(["timeline", file, "--json"]).json.flatMap(({ findings }) => findings);
  let tried = 0;
  for (const original of files) {
    const file = join(scratch({ copy: readFileSync(original, "utf8") }), "copy");
    const shown = shownOf(file);
    for (const command of new Set(shown.flatMap((finding) => finding.command ?? []))) {
      paste(command);
      tried++;
    }
    const rulesOf = (findings) => new Set(findings.map(({ rule }) => rule));
    assert.deepEqual(rulesOf(findingsOf(file)), rulesOf(shown.filter(({ command }) => !command)), original);
  }
  assert.ok(tried >= 10);
});
