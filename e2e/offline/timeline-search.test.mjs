// The timeline page in Chromium: search, filters, keys and the reader's place.
import assert from "node:assert/strict";
import { test } from "node:test";
import { example, hookCall, isInSight, open, openRow, steps, texts } from "../support/timeline-page.mjs";

const LONG = Array.from({ length: 300 }, (_, index) => `line ${index}`).join("\n");
const step = (page, index) => page.locator(".text", { hasText: `step ${index}.` });
const focused = (page) => page.locator("summary:focus .text").textContent();

test("search finds quotes, backslashes and signs as they are shown", async (t) => {
  const page = await open(t, [
    ...hookCall("a", { input: { command: 'grep "a\\.b" (x)', description: "first" } }),
    ...hookCall("b", { output: { stdout: 'C:\\temp\\"new"\nnext \u001b[31mred\u001b[0m word' } }),
  ]);
  for (const words of ['"a\\.b" (', 'C:\\temp\\"new"', "red word"]) {
    await page.fill("#search", words.toUpperCase());
    assert.deepEqual([await page.locator(".row").count(), await texts(page, "pre mark")], [1, [words]]);
  }
  await page.fill("#search", "31m");
  assert.equal(await page.locator(".row").count(), 0);
});

test("search finds a hook's label, a mark and a line of a diff", async (t) => {
  const page = await open(t, example("fix-a-test.transcript.jsonl"));
  for (const [words, where] of [
    ["non blocking error", "h3"],
    ["hook failed", ".badge"],
    ["const discount", "ins"],
  ]) {
    await page.fill("#search", words);
    assert.deepEqual([await texts(page, ".label"), await texts(page, `${where} mark`)], [["Edit"], [words]]);
  }
});

test("a hit deep in an output is opened, marked and in sight, and stays when the search is cleared", async (t) => {
  const page = await open(
    t,
    steps(900, (index) => (index === 700 ? { output: `${LONG}\nneedle\n${LONG}` } : {})),
  );
  await page.fill("#search", "needle");
  assert.ok(await isInSight(page.locator("mark")));
  const before = await step(page, 700).boundingBox();
  await page.fill("#search", "");
  assert.equal(await page.locator("#count").innerText(), "900 of 900 rows");
  assert.ok(Math.abs((await step(page, 700).boundingBox()).y - before.y) < 2);
  assert.deepEqual(await texts(page, "[open] .text"), ["step 700."]);
});

for (const width of [1280, 390])
  test(`at ${width} px, the row last used keeps its place when a filter or the sort is cleared`, async (t) => {
    const log = steps(900, (index) => ({ tool: index % 300 === 250 ? "Rare" : "Bash", ms: index }));
    const page = await open(t, log, { viewport: { width, height: 800 } });
    await page.selectOption("#tool", "Rare");
    await step(page, 550).click();
    await page.selectOption("#tool", "");
    assert.ok(await isInSight(step(page, 550)));
    await page.fill("#search", "nowhere");
    await page.fill("#search", "");
    assert.ok(await isInSight(step(page, 550)));
    await page.selectOption("#order", "slowest");
    assert.ok(await isInSight(step(page, 899)));
    await page.selectOption("#order", "");
    assert.ok(await isInSight(step(page, 550)));
    await page.selectOption("#order", "slowest");
    await step(page, 899).click();
    await page.selectOption("#order", "");
    assert.ok(await isInSight(step(page, 899)));
  });

test("after Back or a reload, the controls and the rows are as they were left", async (t) => {
  const page = await open(t, example("fix-a-test.transcript.jsonl"));
  await page.fill("#search", "npm");
  await page.selectOption("#tool", "Bash");
  await page.selectOption("#order", "slowest");
  async function assertAsLeft() {
    const values = await page.locator("input, select").evaluateAll((all) => all.map(({ value }) => value));
    assert.deepEqual(values, ["npm", "", "Bash", "", "slowest"]);
    assert.deepEqual(await texts(page, ".duration"), ["7.8 s", "4.2 s"]);
  }
  await page.goto("about:blank");
  await page.goBack();
  await assertAsLeft();
  await page.reload();
  await assertAsLeft();
});

test("after Back, the row that was opened is open and in sight", async (t) => {
  const page = await open(t, steps(900));
  await page.keyboard.press("End");
  await step(page, 890).click();
  await page.goto("about:blank");
  await page.goBack();
  assert.ok(await isInSight(step(page, 890)));
  assert.deepEqual(await texts(page, "[open] .text"), ["step 890."]);
});

test("search, moving and opening work by keyboard", async (t) => {
  const page = await open(t, example("parallel.transcript.jsonl"));
  assert.equal(await page.locator("pre").count(), 0);
  await page.keyboard.type("/read");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("j");
  assert.equal(await focused(page), "/demo/project/nope.txt");
  await page.keyboard.press("Enter");
  await page.getByText("File does not exist").waitFor();
  await page.fill("#search", "");
  await page.selectOption("#show", "failure");
  assert.deepEqual(await texts(page, ".row .text"), ["/demo/project/nope.txt"]);
});

test("inside an output the arrow keys scroll it, and j goes on to the next row", async (t) => {
  const page = await open(
    t,
    steps(9, () => ({ output: LONG })),
  );
  const output = (await openRow(page, 5)).locator("pre").last();
  await output.click();
  await page.keyboard.press("ArrowDown");
  await page.waitForFunction((pre) => pre.scrollTop > 0, await output.elementHandle());
  assert.equal(await page.locator("summary:focus").count(), 0);
  await page.keyboard.press("j");
  assert.equal(await focused(page), "step 6.");
});

test("of 10,000 parallel calls only those near the window are made, and any can be reached", async (t) => {
  const log = steps(10_000, (index) => ({ start: 0, ms: index === 4321 ? 20_000 : index }));
  const stage = ({ hook_event_name }) => Number(hook_event_name === "PostToolUse");
  const page = await open(
    t,
    log.toSorted((a, b) => stage(a) - stage(b)),
  );
  assert.ok((await page.locator(".row").count()) <= 300);
  await page.keyboard.press("End");
  await step(page, 9999).waitFor();
  await page.fill("#search", "step 5432.");
  assert.equal(await page.locator("#count").innerText(), "1 of 10000 rows");
  await page.fill("#search", "");
  await page.selectOption("#order", "slowest");
  assert.ok(await isInSight(step(page, 4321)));
  assert.ok((await page.locator(".row").count()) <= 300);
});
