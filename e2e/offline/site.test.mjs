// The site that `npm run docs` builds, opened from disk in real Chromium.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { loadFixtures } from "../../dist/conformance/load-fixtures.js";
import { SPEC, specPageOf } from "../../dist/conformance/spec.js";
import { ROOT, toolpact } from "../support/project.mjs";

const SITE = join(ROOT, "site");
assert.ok(existsSync(join(SITE, "docs/spec/index.html")), "There is no site to test: run `npm run docs` first.");
const BASE = `${pathToFileURL(SITE)}/`;
const PAGES = readdirSync(SITE, { recursive: true }).filter((file) => file.endsWith(".html"));
const WIDE = { width: 1280, height: 720 };
const NARROW = { width: 390, height: 844 };

const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({
  executablePath,
  args: ["--disable-background-networking", "--disable-component-update"],
});
after(() => browser.close());

/** A page of the site. It fails the test on any script error, or request for something outside the site. */
async function open(t, path, viewport = WIDE) {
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

/** TypeDoc hides a page until its script has run. */
async function visit(page, path) {
  await page.goto(BASE + path);
  await page.locator(".col-content").waitFor();
}

const onSite = (specPage) => specPage.replace(".md#", ".html#");

/** The addresses of the results, from the site's folder. */
async function search(page, query) {
  if (!(await page.isVisible("#tsd-search-input"))) await page.click("#tsd-search-trigger");
  await page.fill("#tsd-search-input", query);
  const urls = await page.locator("#tsd-search-results a").evaluateAll((links) => links.map(({ href }) => href));
  return urls.map((url) => url.slice(BASE.length));
}

async function assertInSight(page, locator) {
  const { y, height } = await locator.boundingBox();
  assert.ok(y >= 0 && y + height <= page.viewportSize().height, `${locator} is at ${y}`);
}

for (const [query, wanted] of [
  ["MAP-4", /^docs\/spec\/mapping\.html#map-4$/],
  ["S1", /^docs\/spec\/scenarios\.html#s1$/],
  ["Glob asymmetry", /^docs\/spec\/scenarios\.html#glob-asymmetry$/],
  ["deny", /^docs\/spec\/scenarios\.html#deny$/],
  ["junit", /^docs\/(reference\/(conformance|commands)|guides\/check-plugins)\.html/],
  ["repairHistory", /^functions\/toolpact\.repairHistory\.html$/],
]) {
  test(`the first result for "${query}" is its page, and Enter opens it`, async (t) => {
    const page = await open(t, "index.html");
    const [first] = await search(page, query);
    assert.match(first, wanted);
    assert.ok((await page.locator("#tsd-search-results li").first().locator("mark").count()) > 0);
    await page.keyboard.press("Enter");
    await page.waitForURL(BASE + first);
    assert.ok((await page.textContent(".col-content")).toLowerCase().includes(query.toLowerCase()));
  });
}

test("each requirement is the first result for its id", async (t) => {
  const page = await open(t, "docs/spec/index.html");
  for (const { id } of SPEC.requirements) assert.equal((await search(page, id))[0], onSite(specPageOf(id)));
});

test("search finds a case by its id, and takes any text as words", async (t) => {
  const page = await open(t, "index.html");
  assert.equal((await search(page, "pair/closed-by-interrupt"))[0], "docs/spec/pairer.html#pair-10");
  assert.notDeepEqual(await search(page, "--reporter: (junit*"), []);
  assert.deepEqual(await search(page, "<img src=x onerror=nosuchword()>"), []);
  assert.equal(await page.innerText("#tsd-search-status"), "Nothing has all these words.");
  assert.deepEqual(await search(page, "^:"), []);
});

test("a result on the same page closes the dialog", async (t) => {
  const page = await open(t, "docs/spec/mapping.html");
  await search(page, "MAP-20");
  await page.keyboard.press("Enter");
  await page.locator("#tsd-search").waitFor({ state: "hidden" });
  await assertInSight(page, page.locator("#map-20"));
});

test("the page that a failure names shows the requirement, and under it the case's input and schema", async (t) => {
  const run = toolpact(["conform", join(ROOT, "conformance/mutants/PAIR-3.failure-as-success.js"), "--only", "S3"]);
  const [named] = /docs\/spec\/\S+/.exec(run.stdout);
  const page = await open(t, onSite(named), NARROW);
  await assertInSight(page, page.locator("#pair-3"));
  const shown = page.locator("#pair-3 ~ .cases").first().locator(".case", { hasText: "pair/S3" });
  assert.equal(await shown.locator("pre").first().isVisible(), false);
  await shown.getByText("a failed call pairs as failure").click();
  assert.deepEqual(await shown.locator("figcaption").allInnerTexts(), [
    "Input of pair",
    "JSON Schema that the result must fit",
  ]);
  assert.match(await shown.locator("pre").first().innerText(), /"hook_event_name": "PostToolUseFailure"/);
  assert.match(await shown.locator("pre").last().innerText(), /"status": \{ "const": "failure" \}/);
});

test("every fixture stands under each of its requirements, with its text and data unchanged", async (t) => {
  const page = await open(t, "index.html");
  const shown = new Map();
  for (const kind of new Set(SPEC.requirements.map(({ kind }) => kind))) {
    await visit(page, `docs/spec/${kind}.html`);
    const cases = await page.locator(".col-content :is(h2, .case)").evaluateAll((elements) => {
      let requirement;
      return elements.flatMap((element) => {
        if (element.matches("h2")) {
          requirement = element.textContent;
          return [];
        }
        const data = [...element.querySelectorAll("pre")].map(({ textContent }) => textContent);
        return [[`${requirement} ${element.querySelector("summary").textContent}`, data]];
      });
    });
    for (const [key, data] of cases) shown.set(key, data);
  }
  for (const { id, description, requirements, input, expect } of loadFixtures()) {
    const data = expect ? [input, expect.schema ?? expect.result] : [input];
    for (const requirement of requirements) {
      const texts = shown.get(`${requirement} ${description} ${id}`);
      assert.ok(texts, `${id} is not under ${requirement}`);
      assert.deepEqual(
        texts.map((text) => JSON.parse(text)),
        data,
      );
    }
  }
  assert.ok([...shown.keys()].some((key) => /^PAIR-6 .* law\/pairer\/any-order$/.test(key)));
});

test("the sidebar has five groups with every page, and the API is in sight from each", async (t) => {
  const page = await open(t, "index.html");
  const groups = page.locator(".groups > details");
  assert.deepEqual(await groups.locator("summary").allInnerTexts(), ["Start", "Guides", "Reference", "Spec", "API"]);
  for (const [index, folder] of ["start", "guides", "reference", "spec"].entries()) {
    const orderOf = (file) => {
      const text = readFileSync(join(ROOT, "docs", folder, file), "utf8");
      return Number(/^order: (.*)/m.exec(text)?.[1] ?? Number.MAX_SAFE_INTEGER);
    };
    const files = readdirSync(join(ROOT, "docs", folder)).filter((file) => file.endsWith(".md"));
    const urls = await groups
      .nth(index)
      .locator("a")
      .evaluateAll((links) => links.map(({ href }) => href));
    const listed = urls
      .filter((url) => url.startsWith(`${BASE}docs/`))
      .map((url) => url.replace(/.*\/(.*)html/, "$1md"));
    assert.deepEqual(listed.toSorted(), files.toSorted());
    assert.deepEqual(
      listed.map(orderOf),
      files.map(orderOf).sort((a, b) => a - b),
    );
    await visit(page, urls.at(-1).slice(BASE.length));
    assert.equal(await page.locator(".groups a.current").isVisible(), true);
    await assertInSight(page, groups.last().locator("summary"));
  }
  await groups.last().locator("summary").click();
  const { exports } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  const modules = Object.keys(exports).filter((path) => exports[path].types);
  const names = await groups.last().locator("a").allInnerTexts();
  assert.deepEqual(
    names.slice(1),
    modules.map((path) => `toolpact${path.slice(1)}`),
  );
});

test("the API is grouped by topic", async (t) => {
  const page = await open(t, "modules/toolpact.html");
  for (const [topic, name] of [
    ["mapping", "ToolMapping"],
    ["policy", "decideForHost"],
    ["pairing", "pairToolEvents"],
    ["ordering", "reorderToolUseAndHookMessages"],
    ["repair", "repairHistory"],
    ["plugins-and-the-container", "createToolpact"],
  ]) {
    const group = page.locator(".tsd-member-group", { has: page.locator(`h2#${topic}`) });
    assert.equal(await group.locator("dt").getByRole("link", { name, exact: true }).count(), 1, name);
  }
});

test("a name in the manual leads to its API page, which has an example and leads back", async (t) => {
  const page = await open(t, "docs/spec/scenarios.html");
  await page.getByRole("link", { name: "pairToolEvents" }).click();
  await page.waitForURL(`${BASE}functions/toolpact.pairToolEvents.html`);
  assert.match(await page.innerText(".tsd-tag-example"), /import \{ pairToolEvents \} from "toolpact"/);
  await page.locator(".in-manual").getByRole("link", { name: "First scenarios" }).click();
  await page.waitForURL(`${BASE}docs/spec/scenarios.html#pairing-a-call-with-its-outcome`);
});

test("each main function's page links to a guide or a reference page", async (t) => {
  const page = await open(t, "index.html");
  for (const name of [
    "toolpact.createToolpact",
    "toolpact.pairToolEvents",
    "toolpact.reorderToolUseAndHookMessages",
    "toolpact.repairHistory",
    "toolpact_ai-sdk.withToolpact",
    "toolpact_claude-agent-sdk.withToolpact",
    "toolpact_bridge.createBridge",
    "toolpact_conformance.runConformance",
  ]) {
    await visit(page, `functions/${name}.html`);
    assert.ok((await page.locator(".in-manual a:is([href*='/guides/'], [href*='/reference/'])").count()) > 0, name);
  }
});

test("no link or search result is broken, and no page scrolls sideways at 390 px", async (t) => {
  const home = await open(t, "index.html");
  // The scripts change neither links nor layout, and hundreds of pages load faster without them.
  const page = await browser.newPage({ viewport: NARROW, javaScriptEnabled: false });
  t.after(() => page.close());
  const results = await home.evaluate(() => globalThis.searchRecords.map(({ url }) => url));
  const links = new Map(results.map((url) => [BASE + url, "search"]));
  const anchors = new Map();
  const tooWide = [];
  for (const path of PAGES) {
    await page.goto(BASE + path);
    const found = await page.evaluate(() => {
      const html = globalThis.document.documentElement;
      for (const details of html.querySelectorAll(".col-content details")) details.open = true;
      return {
        width: html.scrollWidth,
        ids: [...html.querySelectorAll("[id]")].map(({ id }) => id),
        urls: [...html.querySelectorAll("a[href], img")].map((element) => element.href ?? element.src),
      };
    });
    if (found.width > NARROW.width) tooWide.push(path);
    anchors.set(join(SITE, path), new Set(found.ids));
    for (const url of found.urls.filter((url) => url.startsWith("file:"))) links.set(url, path);
  }
  const isBroken = ([url]) => {
    const file = fileURLToPath(url);
    const anchor = decodeURIComponent(new URL(url).hash.slice(1));
    if (!url.startsWith(BASE) || file.endsWith("/") || !existsSync(file)) return true;
    return anchor !== "" && !anchors.get(file)?.has(anchor);
  };
  assert.ok(links.size > 1000);
  assert.deepEqual({ broken: [...links].filter(isBroken), tooWide }, { broken: [], tooWide: [] });
});

test("at 390 px the menu shows the five groups, and a requirement's text has the page's width", async (t) => {
  const page = await open(t, "docs/spec/mapping.html", NARROW);
  assert.ok((await page.getByText("A known argument is never ignored in silence").boundingBox()).width > 340);
  await page.click("#tsd-toolbar-menu-trigger");
  await page.locator(".groups").waitFor();
  for (const group of await page.locator(".groups summary").all()) await assertInSight(page, group);
  await page.locator(".groups").getByRole("link", { name: "Pairer" }).click();
  await page.waitForURL(`${BASE}docs/spec/pairer.html`);
});
