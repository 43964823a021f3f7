// Remakes docs/guides/timeline.png. Run it after `npm run build` and `npm ci --prefix e2e`.
import assert from "node:assert/strict";
import { join } from "node:path";
import { launchChromium } from "./support/browser.mjs";
import { ROOT, scratch, toolpact } from "./support/project.mjs";

const html = join(scratch(), "page.html");
const run = toolpact(["timeline", join(ROOT, "examples/fix-a-test.transcript.jsonl"), "--html", html]);
assert.equal(run.status, 0, run.stderr);

const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 1000, height: 600 }, locale: "en-GB", timezoneId: "UTC" });
await page.goto(`file://${html}`);
await page.locator("summary", { hasText: "Edit" }).click();
await page.locator("ins").first().waitFor();
await page.mouse.move(0, 0);
await page.screenshot({ path: join(ROOT, "docs/guides/timeline.png"), fullPage: true });
await browser.close();
