import assert from "node:assert/strict";
import { join } from "node:path";
import { after } from "node:test";
import { launchChromium } from "./browser.mjs";
import { jsonLines, ROOT, scratch, toolpact } from "./project.mjs";

const browser = await launchChromium();
after(() => browser.close());

export const example = (name) => join(ROOT, "examples", name);

/** The timeline page of a file, or of these lines. It fails the test on any script error or request. */
export async function open(t, source, options, moreFiles = []) {
  const out = join(scratch(), "page.html");
  const run =
    typeof source === "string"
      ? toolpact(["timeline", source, ...moreFiles, "--html", out])
      : toolpact(["timeline", "-", "--html", out], { input: jsonLines(source) });
  assert.equal(run.status, 0, run.stderr);
  const page = await browser.newPage(options);
  const trouble = [];
  page.on("pageerror", (error) => trouble.push(error.message)).on("console", (message) => trouble.push(message.text()));
  page.on("request", (request) => request.url().split("#")[0] !== `file://${out}` && trouble.push(request.url()));
  t.after(() => page.close().then(() => assert.deepEqual(trouble, [])));
  await page.goto(`file://${out}`);
  return page;
}

/** Loads the page anew at an address, as a colleague's browser would. */
export async function visit(page, fragment) {
  const [url] = page.url().split("#");
  await page.goto("about:blank");
  await page.goto(url + fragment);
}

/** The two events of a call in a hook log. It has timestamps if it has a `start`. */
export function hookCall(id, { tool = "Bash", input = { command: id }, output = "ok", ms = 10, start, ...more } = {}) {
  const shared = { tool_use_id: id, tool_name: tool, ...more };
  const time = (offset) => (start === undefined ? undefined : new Date(start + offset).toISOString());
  return [
    { hook_event_name: "PreToolUse", ...shared, tool_input: input, timestamp: time(0) },
    { hook_event_name: "PostToolUse", ...shared, tool_response: output, duration_ms: ms, timestamp: time(ms) },
  ];
}

/** A log of calls whose commands are `step 0.`, `step 1.` and so on. */
export function steps(count, more = () => ({})) {
  return Array.from({ length: count }, (_, index) => hookCall(`step ${index}.`, more(index))).flat();
}

export const texts = (page, selector) => page.locator(selector).allTextContents();

export const boxes = (page, selector) =>
  page.locator(selector).evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));

/** Opens the row at this index, and waits for what is inside. */
export async function openRow(page, index = 0) {
  const row = page.locator(".row").nth(index);
  await row.locator("summary").click();
  await row.locator(".body").waitFor();
  return row;
}

/** Whether the middle of an element is what a reader sees at that point of the window. */
export const isInSight = (locator) =>
  locator.evaluate((one) => {
    const { left, top, width, height } = one.getBoundingClientRect();
    return one.contains(one.ownerDocument.elementFromPoint(left + width / 2, top + height / 2));
  });
