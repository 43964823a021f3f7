// The site that `npm run docs` builds, opened from disk in real Chromium.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { ROOT } from "./project.mjs";

export const SITE = join(ROOT, "site");
assert.ok(existsSync(join(SITE, "docs/spec/index.html")), "There is no site to test: run `npm run docs` first.");
export const BASE = `${pathToFileURL(SITE)}/`;
export const WIDE = { width: 1280, height: 720 };
export const NARROW = { width: 390, height: 844 };

const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
export const browser = await chromium.launch({
  executablePath,
  args: ["--disable-background-networking", "--disable-component-update"],
});
after(() => browser.close());

/** A page of the site. It fails the test on any script error, or request for something outside the site. */
export async function open(t, path, viewport = WIDE) {
  const page = await browser.newPage({ viewport });
  const trouble = [];
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("request", (request) => {
    if (!request.url().startsWith(BASE)) trouble.push(request.url());
  });
  t.after(() => page.close().then(() => assert.deepEqual(trouble, [])));
  await visit(page, path);
  return page;
}

export async function visit(page, path) {
  await page.goto(BASE + path);
}

export const onSite = (specPage) => specPage.replace(".md#", ".html#");

export async function assertInSight(page, locator) {
  const { y, height } = await locator.boundingBox();
  assert.ok(y >= 0 && y + height <= page.viewportSize().height, `${locator} is at ${y}`);
}
