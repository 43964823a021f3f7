// The timeline page in Chromium: addresses, Back, folds, and the place across filters.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { DATA, needsData } from "../support/project.mjs";
import { example, hookCall, isInSight, open, steps, texts, visit } from "../support/timeline-page.mjs";

const step = (page, index) => page.locator(".text", { hasText: `step ${index}.` });
const fragment = (page) => page.evaluate("location.hash");
const values = (page) => page.locator("input, select").evaluateAll((all) => all.map(({ value }) => value));

/** 300 calls, then a subagent with 400, then one more call. */
function withSubagent() {
  const [start, end] = hookCall("agent", { tool: "Agent", input: { prompt: "look" } });
  const log = steps(700, (index) => (index >= 300 ? { agent_id: "x" } : {}));
  return [...log.slice(0, 600), start, ...log.slice(600), end, ...hookCall("after")];
}

test("a search, the filters and an open row are in the URL, which opens at the same place", async (t) => {
  const page = await open(t, example("fix-a-test.transcript.jsonl"));
  await page.locator("#search").pressSequentially("succ");
  await page.selectOption("#tool", "Bash");
  await page.selectOption("#order", "slowest");
  await page.locator("summary", { hasText: "git log" }).click();
  const address = await fragment(page);
  assert.equal(address, "#search=succ&tool=Bash&order=slowest&row=toolu_log");

  for (const before of ["#search=succ&tool=Bash&order=slowest", "#search=succ&tool=Bash", "#search=succ", ""]) {
    await page.goBack();
    assert.deepEqual([await fragment(page), await page.locator("[open]").count()], [before, 0]);
  }
  assert.equal(await page.locator("#count").innerText(), "8 of 8 rows");
  await page.goForward();
  assert.deepEqual(await values(page), ["succ", "", "", "", ""]);

  await visit(page, address);
  assert.deepEqual(await values(page), ["succ", "", "Bash", "", "slowest"]);
  assert.deepEqual(await texts(page, "[open] > summary:focus .text"), ["git log -3 --oneline -- cart.js"]);
});

test("an address that is stale, broken or full of markup does no harm", async (t) => {
  const page = await open(t, [
    ...hookCall("a&b=#ü %"),
    ...hookCall("twice"),
    ...hookCall("twice", { output: "again" }),
  ]);
  await page.locator("summary").first().click();
  await visit(page, await fragment(page));
  assert.deepEqual(await texts(page, "[open] .text"), ["a&b=#ü %"]);
  await page.locator("summary").last().click();
  await visit(page, await fragment(page));
  assert.deepEqual(await texts(page, "[open] pre"), ["twice", "again"]);

  const markup = "<img src=x onerror=console.log(1)>";
  await visit(page, `#row=${markup}&tool=${markup}&file=%E0%A4&order=__proto__`);
  assert.deepEqual(await texts(page, "#notice, #count"), ["3 of 3 rows", `This page has no row "${markup}".`]);
  await visit(page, `#search=${markup}`);
  assert.deepEqual([(await values(page))[0], await page.locator("img").count()], [markup, 0]);
  await visit(page, "#search=nowhere&row=twice");
  assert.deepEqual(await texts(page, "[open] pre"), ["twice", "ok"]);
});

test("a subagent folds by keyboard, and neither a link nor a search is stopped by the fold", async (t) => {
  const page = await open(t, withSubagent());
  await visit(page, "#row=agent");
  const fold = page.getByRole("button", { name: "Subagent: 400 calls" });
  await fold.press("Enter");
  assert.deepEqual(await texts(page, '#count, :focus[aria-expanded="false"]'), [
    "302 of 702 rows",
    "Subagent: 400 calls",
  ]);
  assert.ok(await isInSight(page.locator(".text", { hasText: "after" })));
  await page.fill("#search", "step 555.");
  assert.ok(await isInSight(step(page, 555)));
  await page.fill("#search", "");
  assert.equal(await page.locator("#count").innerText(), "302 of 702 rows");

  await page.evaluate('location.hash = "#row=step+600."');
  await step(page, 600).waitFor();
  assert.ok(await isInSight(page.locator("[open] .text", { hasText: "step 600." })));
  await page.goBack();
  assert.equal(await page.locator("#count").innerText(), "302 of 702 rows");
  await visit(page, "#row=step+450.");
  assert.ok(await isInSight(page.locator("[open] .text", { hasText: "step 450." })));
});

test("search finds an id, but no short word inside one, and says when text was cut", async (t) => {
  const output = `${"a".repeat(15_000)}needle${"a".repeat(15_000)}`;
  const page = await open(t, [
    ...hookCall("toolu_01npmXyZ9", { input: { command: "ls" } }),
    ...hookCall("long", { output }),
  ]);
  assert.deepEqual(await texts(page, "#notice"), [""]);
  await page.fill("#search", "toolu_01npmXyZ9");
  assert.deepEqual(await texts(page, ".text, mark"), ["ls", "toolu_01npmXyZ9"]);
  await page.fill("#search", "npm");
  assert.equal(await page.locator(".row").count(), 0);
  await page.fill("#search", "needle");
  assert.match(await page.locator("#notice").innerText(), /^No row fits\. Long text was cut in 1 row\./);
  await page.getByRole("link", { name: "1 row" }).click();
  assert.deepEqual(await texts(page, ".text"), ["long"]);
});

/** Opens a row in the middle, chooses two filters that hide it, and clears them in each order. */
async function assertPlaceIsKept(page, address, tool) {
  await visit(page, address);
  const summary = page.locator("[open] > summary");
  const { y } = await summary.boundingBox();
  for (const order of [
    ["#tool", "#show"],
    ["#show", "#tool"],
  ]) {
    await page.selectOption("#tool", tool);
    await page.selectOption("#show", "failure");
    assert.equal(await summary.count(), 0);
    for (const control of order) await page.selectOption(control, "");
    assert.ok(Math.abs((await summary.boundingBox()).y - y) < 2);
    assert.equal(await fragment(page), address);
  }
  await page.focus("#search");
  for (let presses = 0; presses < 4; presses++) await page.keyboard.press("Tab");
  assert.equal(await page.locator("[open] > summary:focus").count(), 1);
  assert.ok(Math.abs((await summary.boundingBox()).y - y) < 2);
}

test("the place outlasts two filters, and Tab from them leads back to it", async (t) => {
  const log = steps(900, (index) => ({ tool: index % 3 === 0 ? "Read" : "Bash" }));
  log[1].hook_event_name = "PostToolUseFailure";
  const page = await open(t, log);
  await assertPlaceIsKept(page, "#row=step+451.", "Read");
  await page.setViewportSize({ width: 320, height: 700 });
  await assertPlaceIsKept(page, "#row=step+451.", "Read");
});

test("so it does in a real session of pi", needsData, async (t) => {
  await assertPlaceIsKept(
    await open(t, join(DATA, "public/pi-v1.jsonl")),
    "#row=toolu_01U3EnSjz8C8u2QtHNnD8M9C",
    "edit",
  );
});
