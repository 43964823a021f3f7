// The site's pages: the spec's cases, the sidebar, the API and the links between them.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { loadFixtures } from "../../dist/conformance/load-fixtures.js";
import { SPEC } from "../../dist/conformance/spec.js";
import { LAWS } from "../../scripts/spec/cases.mjs";
import { ROOT, toolpact } from "../support/project.mjs";
import { assertInSight, BASE, browser, NARROW, onSite, open, SITE, visit } from "../support/site.mjs";

const PAGES = readdirSync(SITE, { recursive: true }).filter((file) => file.endsWith(".html"));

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

test("every law opens to a plugin and its failure, or to an input and its result", async (t) => {
  const page = await open(t, "index.html");
  const captions = new Map();
  for (const kind of new Set(SPEC.requirements.map(({ kind }) => kind))) {
    await visit(page, `docs/spec/${kind}.html`);
    const cases = await page.locator(".case").evaluateAll((all) =>
      all.map((one) => {
        const filled = [...one.querySelectorAll("figure:has(pre:not(:empty)) figcaption")];
        return [one.querySelector("summary > code").textContent, filled.map(({ textContent }) => textContent).join()];
      }),
    );
    for (const [id, text] of cases) captions.set(id, text);
  }
  assert.ok(LAWS.length > 150);
  for (const { id } of LAWS)
    assert.match(captions.get(id) ?? "", /^A plugin that .*,What the suite prints|^An input .*,The result of/, id);
});

test("a law's failure is what the suite prints for the plugin beside it", async (t) => {
  const page = await open(t, "docs/spec/mapping.html");
  const law = page.locator(".case", { hasText: "law/mapping/toHost/TOOL/fallback" });
  await law.locator("summary").click();
  const [file, id] = await law.locator("figcaption code").allInnerTexts();
  const [source, failure] = await law.locator("pre").allInnerTexts();
  assert.equal(source, readFileSync(join(ROOT, file), "utf8").trimEnd());
  const { stdout } = toolpact(["conform", join(ROOT, file), "--only", id]);
  // The path of the spec depends on the working folder.
  const lines = failure.split("\n").filter((line) => !line.startsWith("spec: "));
  assert.ok(lines.length >= 3);
  for (const line of lines) assert.ok(stdout.includes(line), line);
});

test("the fidelity table shows what becomes of an ordinary call", async (t) => {
  const page = await open(t, "docs/reference/hosts.html");
  const table = page.locator("table", { has: page.locator("th", { hasText: /^Argument$/ }) });
  const [head, ...rows] = (await table.locator("tr").allInnerTexts()).map((row) => row.split("\t"));
  const cell = (argument, host) => rows.find((row) => row[1].split(", ").includes(argument))?.[head.indexOf(host)];
  assert.equal(cell('old_string: "old text"', "codex"), "lossy");
  assert.equal(cell("-i: false", "gemini-cli"), "lossy; shell");
  // These are exact everywhere, and so have no row.
  for (const argument of ["new_string", "content"]) assert.equal(cell(argument, "codex"), undefined);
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
  await page.locator(".see-also").getByRole("link", { name: "First scenarios" }).click();
  await page.waitForURL(`${BASE}docs/spec/scenarios.html#pairing-a-call-with-its-outcome`);
});

test("each guide links to the API: at its end, from each name that its code imports, and from members", async (t) => {
  const page = await open(t, "index.html");
  const links = [];
  for (const path of PAGES.filter((one) => one.startsWith("docs/guides/"))) {
    await visit(page, path);
    assert.ok((await page.locator(".see-also a").count()) > 0, `${path} has no link to the API`);
    for (const block of await page.locator("pre > code:is(.js, .ts)").all()) {
      const imports = (await block.innerText()).matchAll(/import \{([^}]*)\} from "toolpact/g);
      for (const name of [...imports].flatMap(([, names]) => names.match(/\w+/g)))
        assert.ok((await block.locator(`a[href$=".${name}.html"]`).count()) > 0, `${name} in ${path}`);
    }
    links.push(...(await page.locator("main a").evaluateAll((all) => all.map(({ href }) => href))));
  }
  assert.ok(links.includes(`${BASE}functions/toolpact.createToolpact.html`));
  assert.ok(links.some((url) => /\/interfaces\/.*\.html#\w+$/.test(url)));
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
    assert.ok((await page.locator(".see-also a:is([href*='/guides/'], [href*='/reference/'])").count()) > 0, name);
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
  assert.ok((await page.locator("p", { hasText: "A known argument is never ignored" }).boundingBox()).width > 340);
  await page.click("#tsd-toolbar-menu-trigger");
  await page.locator(".groups").waitFor();
  for (const group of await page.locator(".groups summary").all()) await assertInSight(page, group);
  await page.locator(".groups").getByRole("link", { name: "Pairer" }).click();
  await page.waitForURL(`${BASE}docs/spec/pairer.html`);
});
