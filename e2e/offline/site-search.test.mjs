import assert from "node:assert/strict";
import { test } from "node:test";
import { SPEC, specPageOf } from "../../dist/conformance/spec.js";
import { assertInSight, BASE, onSite, open } from "../support/site.mjs";

/** The addresses of the results, from the site's folder. */
async function search(page, query) {
  if (!(await page.isVisible("#tsd-search-input"))) await page.click("#tsd-search-trigger");
  await page.fill("#tsd-search-input", query);
  const urls = await page.locator("#tsd-search-results a").evaluateAll((links) => links.map(({ href }) => href));
  return urls.map((url) => url.slice(BASE.length));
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

/** A query, what it must find, and among how many of the first results. Headings change, so most name only a page. */
const QUERIES = [
  ["runConformance options", "functions/toolpact_conformance.runConformance.html", 1],
  ["runConformance options", "interfaces/toolpact_conformance.ConformanceOptions.html", 3],
  ["requirement MAP-4", "docs/spec/mapping.html#map-4", 1],
  ["how to write a tool mapping", "docs/guides/write-a-mapping.html", 1],
  ["dependency injection", "docs/reference/plugins.html", 1],
  // A name or an id, and more words
  ["repairHistory example", "functions/toolpact.repairHistory.html", 1],
  ["createToolpact plugins", "functions/toolpact.createToolpact.html", 1],
  ["withToolpact ai sdk", "functions/toolpact_ai-sdk.withToolpact.html", 1],
  ["ToolMapping interface", "interfaces/toolpact.ToolMapping.html", 2],
  ["what does PAIR-3 mean", "docs/spec/pairer.html#pair-3", 1],
  ["map 4", "docs/spec/mapping.html#map-4", 1],
  ["case law/format/healthy", "docs/spec/format.html#format-12", 1],
  // Questions
  ["how do I write a policy?", "docs/guides/write-a-policy.html", 3],
  ["how fast is it", "docs/reference/performance.html", 3],
  ["add a new agent", "docs/guides/add-an-agent.html", 3],
  ["run conformance in CI", "docs/guides/check-plugins.html", 3],
  ["use claude in pi", "docs/guides/claude-in-pi.html", 3],
  ["write a plugin in python", "docs/reference/any-language.html", 5],
  ["orphaned tool_result 400 error", "docs/reference/repair-rules.html", 3],
  // Synonyms, a slip and half a word
  ["fix a corrupt conversation", "docs/guides/mend-a-history.html", 3],
  ["migrate a session to codex", "docs/guides/move-a-session.html", 3],
  ["quickstart", "docs/start/getting-started.html", 3],
  ["permissions", "docs/reference/policies.html", 3],
  ["polcy rules", "docs/reference/policies.html", 3],
  ["runConf", "functions/toolpact_conformance.runConformance.html", 1],
];

test("a question, a synonym or a name with more words finds its page near the top", async (t) => {
  const page = await open(t, "index.html");
  const missed = [];
  for (const [query, wanted, among] of QUERIES) {
    const found = (await search(page, query)).slice(0, among);
    if (!found.some((url) => url === wanted || url.startsWith(`${wanted}#`))) missed.push({ query, found });
  }
  assert.deepEqual(missed, []);
});

test("each requirement is the first result for its id", async (t) => {
  const page = await open(t, "docs/spec/index.html");
  for (const { id } of SPEC.requirements) assert.equal((await search(page, id))[0], onSite(specPageOf(id)));
});

test("search finds a case by its id, and takes any text as words", async (t) => {
  const page = await open(t, "index.html");
  assert.equal((await search(page, "pair/closed-by-interrupt"))[0], "docs/spec/pairer.html#pair-10");
  assert.notDeepEqual(await search(page, "--reporter: (junit*"), []);
  assert.deepEqual(await search(page, "<zzimg zzsrc=zzx zzonerror=nosuchword()>"), []);
  assert.equal(await page.innerText("#tsd-search-status"), "Nothing has any of these words.");
  assert.deepEqual(await search(page, "^:"), []);
});

test("a result on the same page closes the dialog", async (t) => {
  const page = await open(t, "docs/spec/mapping.html");
  await search(page, "MAP-20");
  await page.keyboard.press("Enter");
  await page.locator("#tsd-search").waitFor({ state: "hidden" });
  await assertInSight(page, page.locator("#map-20"));
});
