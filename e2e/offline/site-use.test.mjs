// Using the site: by keyboard, with Back and reload, and with Copy.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { commandsOf } from "../../scripts/site/code-blocks.mjs";
import { ROOT } from "../support/project.mjs";
import { assertInSight, BASE, browser, NARROW, open, visit, WIDE } from "../support/site.mjs";

const KINDS_OF_PAGE = [
  "index.html",
  "docs/spec/mapping.html",
  "modules/toolpact.html",
  "interfaces/toolpact.Guard.html",
];
const MENU = "#tsd-toolbar-menu-trigger";

const isFocusIn = async (page, selector) => (await page.locator(`:is(${selector}):focus-within`).count()) > 0;

async function press(page, key, times = 1) {
  for (let count = 0; count < times; count++) await page.keyboard.press(key);
}

test("the first Tab shows a link that skips to the content, and the fourth is in the sidebar", async (t) => {
  const page = await open(t, "index.html");
  for (const path of KINDS_OF_PAGE) {
    await visit(page, path);
    await press(page, "Tab", 4);
    assert.ok(await isFocusIn(page, ".groups"), path);
    await press(page, "Shift+Tab", 3);
    await assertInSight(page, page.locator(".skip-link:focus"));
    await press(page, "Enter");
    await press(page, "Tab");
    assert.ok(await isFocusIn(page, "main"), path);
  }
});

for (const viewport of [NARROW, { width: 768, height: 1024 }]) {
  test(`at ${viewport.width} px the keyboard opens and closes the menu, and the focus follows`, async (t) => {
    const page = await open(t, "docs/spec/control.html", viewport);
    async function assertMenu(isOpen) {
      assert.equal(await page.isVisible(".groups"), isOpen);
      assert.equal(await page.getAttribute(MENU, "aria-expanded"), String(isOpen));
      assert.ok(await isFocusIn(page, isOpen ? ".groups" : MENU));
    }
    await press(page, "Tab", 4);
    await assertMenu(false);
    await press(page, "Enter");
    await assertMenu(true);
    await press(page, "Escape");
    await assertMenu(false);
    await press(page, "Space");
    await assertMenu(true);
    await press(page, "Shift+Tab");
    await press(page, "Enter");
    await assertMenu(false);

    await press(page, "Enter");
    await page.locator(".settings summary").focus();
    await press(page, "Tab");
    assert.equal(await isFocusIn(page, "main, footer"), false);
    await page.locator(".page-menu a[href='#control-1']").press("Enter");
    assert.equal(await page.isVisible(".groups"), false);
    await assertInSight(page, page.locator("#control-1"));
    await press(page, "Tab");
    assert.ok(await isFocusIn(page, "main"));
  });
}

test("a page shows before any script has loaded or any timer has run", async (t) => {
  const page = await browser.newPage({ viewport: WIDE });
  t.after(() => page.close());
  await page.addInitScript(() => {
    globalThis.setTimeout = () => 0;
  });
  await page.route("**/*.js*", (route) => route.abort());
  await visit(page, "docs/spec/index.html");
  assert.equal(await page.evaluate(() => globalThis.app), undefined);
  assert.ok((await page.isVisible("main h1")) && (await page.isVisible(".groups")));
});

for (const path of ["docs/spec/mapping.html", "docs/spec/mapping.html#map-2"]) {
  test(`reload and Back keep the place in ${path}, and the cases that are open`, async (t) => {
    const page = await open(t, path);
    await page.locator(".case > summary").first().click();
    const heading = page.locator("#map-12");
    await heading.evaluate((element) => element.scrollIntoView({ block: "center" }));
    const { y } = await heading.boundingBox();
    async function assertSamePlace() {
      const isThere = (wanted) =>
        Math.abs(globalThis.document.getElementById("map-12").getBoundingClientRect().y - wanted) < 2;
      await page.waitForFunction(isThere, y, { timeout: 10_000 });
      assert.equal(await page.locator(".case[open]").count(), 1);
    }
    await page.reload();
    await assertSamePlace();
    await page.locator(".title").dispatchEvent("click");
    await page.waitForURL(`${BASE}index.html`);
    await page.goBack();
    await assertSamePlace();
  });
}

test("Copy takes a transcript's commands, and the whole of any other block", async (t) => {
  const page = await open(t, "docs/guides/write-a-policy.html");
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  const markdown = readFileSync(join(ROOT, "docs/guides/write-a-policy.md"), "utf8");
  const fenceOf = (language) => new RegExp(`^\`\`\`${language}\\n([^]*?)\\n\`\`\``, "m").exec(markdown)[1];
  async function copy(language) {
    await page.locator(`pre:has(> code.${language}) > button`).first().click();
    return page.evaluate(() => globalThis.navigator.clipboard.readText());
  }
  const commands = fenceOf("console").match(/(?<=^\$ ).*/gm);
  assert.ok(commands.length < fenceOf("console").split("\n").length);
  assert.equal(await copy("console"), commands.join("\n"));
  assert.equal(await copy("sh"), fenceOf("sh"));
});

test("a command keeps the lines that continue it", () => {
  for (const command of [
    "a \\\n  --b",
    "a |\n  b",
    "a &&\n  b",
    "echo '{\n$ 1\n}'",
    "cat <<'END'\n$ x\nEND",
    "a <<< b",
  ])
    assert.equal(commandsOf(`$ ${command}\nit's output\n$ next\nmore\n`), `${command}\nnext`);
});
