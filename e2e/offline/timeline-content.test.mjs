// The timeline page in Chromium: how inputs and outputs show, in each theme and on a phone.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { DATA, needsData } from "../support/project.mjs";
import { boxes, example, hookCall, open, openRow, texts } from "../support/timeline-page.mjs";

const COMMAND = "echo \"one\"\necho 'two\\n'";
const CONTENT = 'print("a")\n\tprint("b")\n';
const [OLD, NEW] = ['same\nsay("old")', 'same\nsay("new")'];
const PATCH =
  '*** Begin Patch\n*** Update File: a.py\n@@\n same\n-say("old")\n+say("new")\n*** Delete File: b.py\n*** End Patch';

/** A page with a row for each call. The log does not say whose tools they are. */
const openCalls = (t, calls) =>
  open(
    t,
    calls.flatMap(([tool, input], index) => hookCall(`c${index}`, { tool, input })),
  );

test("each host's commands and written files show as text", async (t) => {
  const commands = [
    ["Bash", { command: COMMAND, description: "say" }],
    ["bash", { command: COMMAND, timeout: 5 }],
    ["exec_command", { cmd: COMMAND, workdir: "/p" }],
    ["shell", { command: ["bash", "-lc", COMMAND] }],
    ["run_shell_command", { command: COMMAND }],
  ];
  const writes = [
    ["Write", { file_path: "a.py", content: CONTENT }],
    ["write", { path: "a.py", content: CONTENT }],
    ["write", { content: CONTENT, filePath: "a.py" }],
    ["write_file", { file_path: "a.py", content: CONTENT }],
  ];
  const page = await openCalls(t, [...commands, ...writes]);
  for (const [index, call] of [...commands, ...writes].entries()) {
    const row = await openRow(page, index);
    const [whole, headline] = commands.includes(call) ? [COMMAND, COMMAND.replace("\n", " ")] : [CONTENT, "a.py"];
    assert.ok(
      (await texts(row, "pre")).some((text) => text.endsWith(whole)),
      call[0],
    );
    assert.ok((await texts(row, ".text"))[0].endsWith(headline), call[0]);
  }
});

test("each host's edits show as diffs", async (t) => {
  const edits = [
    ["Edit", { file_path: "a.py", old_string: OLD, new_string: NEW }],
    ["MultiEdit", { file_path: "a.py", edits: [{ old_string: OLD, new_string: NEW }] }],
    ["edit", { path: "a.py", oldText: OLD, newText: NEW }],
    ["edit", { path: "a.py", edits: [{ oldText: OLD, newText: NEW }] }],
    ["edit", { filePath: "a.py", oldString: OLD, newString: NEW }],
    ["replace", { file_path: "a.py", old_string: OLD, new_string: NEW, instruction: "renew" }],
    ["apply_patch", { input: PATCH }],
    ["apply_patch", { command: PATCH }],
    ["apply_patch", { patchText: PATCH }],
    ["shell", { command: ["apply_patch", PATCH] }],
  ];
  const page = await openCalls(t, edits);
  for (const [index, [tool, input]] of edits.entries()) {
    const row = await openRow(page, index);
    const changed = (await texts(row, "del, ins")).map((line) => line.trimEnd());
    assert.deepEqual(changed, ['-say("old")', '+say("new")'], tool);
    assert.equal((await row.innerText()).match(/same/g).length, 1, tool);
    assert.deepEqual(await texts(row, ".text"), [JSON.stringify(input).includes("b.py") ? "a.py, b.py" : "a.py"]);
  }
});

test("an output shows as text, however its host wraps it", async (t) => {
  const outputs = [
    { stdout: CONTENT, stderr: "", interrupted: false },
    { type: "text", file: { content: CONTENT } },
    { content: [{ type: "text", text: CONTENT }], isError: false },
    JSON.stringify({ output: CONTENT, metadata: { exit_code: 0 } }),
  ];
  const page = await open(
    t,
    outputs.flatMap((output, index) => hookCall(`c${index}`, { output })),
  );
  for (const index of outputs.keys()) assert.ok((await texts(await openRow(page, index), "pre")).includes(CONTENT));
});

test("colour codes are dropped, and a long output is cut in the middle", async (t) => {
  const output = `\u001b[32mstart\u001b[0m\r\n${"passed\n".repeat(20_000)}\u001b[1;38;5;196mit failed\u001b[0m`;
  const page = await open(t, hookCall("a", { output }));
  const shown = (await texts(await openRow(page), "pre")).at(-1);
  assert.match(shown, /^start\n[a-z\n]+… \d+ characters left out …[a-z\n]+it failed$/);
  assert.ok(shown.length <= 20_000);
});

test("markup in a tool's name, input, output or session stays text, also in a hit", async (t) => {
  const markup = `"></script><!--<script>console.log(1)</script><img src=x onerror="console.log(2)">`;
  const input = { old_string: "a", new_string: markup, [markup]: "key" };
  const page = await open(t, hookCall("a", { tool: markup, input, output: markup, session_id: markup }));
  await page.selectOption("#tool", markup);
  await page.fill("#search", markup);
  assert.deepEqual(await texts(page, "mark"), Array(4).fill(markup));
  assert.deepEqual([await page.locator("img").count(), await texts(page, "tbody th")], [0, [markup]]);
});

test("controls, and marks that reverse the direction of text, show as escapes", async (t) => {
  const odd = "a\u202eb\u2066c\u0008d";
  const page = await open(t, hookCall("a", { tool: odd, input: { [odd]: odd }, output: odd, session_id: odd }));
  await openRow(page);
  assert.doesNotMatch(await page.locator("body").innerText(), /[\u202e\u2066\b]/);
  assert.equal((await texts(page, "pre")).at(-1), "a\\u202eb\\u2066c\\u0008d");
});

test("it follows light and dark", async (t) => {
  const colours = [];
  for (const colorScheme of ["light", "dark"]) {
    const body = (await open(t, example("parallel.transcript.jsonl"), { colorScheme })).locator("body");
    colours.push(await body.evaluate((one) => one.ownerDocument.defaultView.getComputedStyle(one).backgroundColor));
  }
  assert.deepEqual(colours, ["rgb(255, 255, 255)", "rgb(18, 22, 28)"]);
});

test("at 390 px a call shows 60 characters of its command, and nothing is wider than the screen", async (t) => {
  const command = "npm run test -- --coverage --runInBand src/cart/discounts.ts";
  const log = hookCall("a", { tool: `mcp__${"long".repeat(20)}`, input: { command }, output: "x".repeat(500) });
  const page = await open(t, log, { viewport: { width: 390, height: 800 } });
  await openRow(page);
  const isCut = (one) => one.scrollHeight > one.clientHeight || one.scrollWidth > one.clientWidth;
  assert.deepEqual([await texts(page, ".text"), await page.locator(".text").evaluate(isCut)], [[command], false]);
  assert.equal(await page.locator("html").evaluate((html) => html.scrollWidth), 390);
  for (const box of await boxes(page, ".status, .duration, .bar, select:visible"))
    assert.ok(box.width > 20 && box.right <= 390);
});

test("long names of tools show whole, at 320 px too", async (t) => {
  const names = ["create", "update"].map((verb) => `mcp__claude_ai_Atlassian_Confluence__page_comment_${verb}`);
  const page = await openCalls(
    t,
    names.map((name) => [name, { id: "1" }]),
  );
  for (const width of [1280, 320]) {
    await page.setViewportSize({ width, height: 700 });
    const isWhole = (all) =>
      all.map((one) => one.scrollWidth <= one.clientWidth && one.scrollHeight <= one.clientHeight);
    assert.deepEqual(await page.locator(".label").evaluateAll(isWhole), [true, true]);
    assert.equal(await page.locator("html").evaluate((html) => html.scrollWidth), width);
  }
});

test("no recorded call shows JSON's escapes in place of its lines", needsData, async (t) => {
  for (const name of [
    "codex/parallel.rollout",
    "codex/parallel.hooks",
    "codex/code-mode.rollout",
    "gemini-cli/parallel.hooks",
    "claude-code/hooks/parallel.hooks",
  ]) {
    const page = await open(t, join(DATA, `recordings/${name}.jsonl`));
    await page.fill("#search", "result");
    assert.ok((await page.locator(".call pre").count()) >= 4, name);
    assert.doesNotMatch((await texts(page, ".call")).join("\n"), /\\n|\\"/, name);
  }
});
