import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { DATA, dataFiles, jsonLines, needsData, readLines, ROOT, scratch, toolpact } from "../support/project.mjs";

const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({
  executablePath,
  args: ["--disable-background-networking", "--disable-component-update"],
});
after(() => browser.close());

/** The page of a file, or of these events. It fails the test on any script error or request. */
async function open(t, source, options) {
  const out = join(scratch(), "page.html");
  const run =
    typeof source === "string"
      ? toolpact(["timeline", source, "--html", out])
      : toolpact(["timeline", "-", "--html", out], { input: jsonLines(source) });
  assert.equal(run.status, 0, run.stderr);
  const page = await browser.newPage(options);
  const trouble = [];
  page.on("pageerror", (error) => trouble.push(error.message)).on("console", (message) => trouble.push(message.text()));
  page.on("request", (request) => request.url() !== `file://${out}` && trouble.push(request.url()));
  t.after(() => page.close().then(() => assert.deepEqual(trouble, [])));
  await page.goto(`file://${out}`);
  return page;
}

const hookCall = (id, command, output, more) => [
  { hook_event_name: "PreToolUse", tool_use_id: id, tool_name: "Bash", tool_input: { command }, ...more },
  { hook_event_name: "PostToolUse", tool_use_id: id, tool_response: output, duration_ms: 10 * command.length },
];
const boxes = (page) =>
  page.locator(".bar").evaluateAll((bars) => bars.map((bar) => bar.getBoundingClientRect().toJSON()));

test("parallel calls overlap, and filter, search and opening work by keyboard", async (t) => {
  const page = await open(t, join(ROOT, "examples/parallel.transcript.jsonl"));
  const [slow, quick] = await boxes(page);
  assert.ok(slow.left <= quick.left && quick.right < slow.right);
  assert.deepEqual(await page.locator("tbody tr").allInnerTexts(), ["Bash\t1\t0\t1.1 s", "Read\t2\t1\t99 ms"]);
  assert.equal(await page.locator("pre").count(), 0);
  await page.keyboard.type("/canary_b");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  assert.match(await page.locator("pre").last().innerText(), /CANARY_B/);
  assert.equal(await page.locator(".row").count(), 1);
  await page.fill("#search", "");
  await page.selectOption("#show", "failure");
  assert.deepEqual(await page.locator(".row .text").allInnerTexts(), ["/demo/project/nope.txt"]);
});

test("it follows light and dark, and shows a finding at its place", async (t) => {
  const colours = [];
  for (const colorScheme of ["light", "dark"]) {
    const page = await open(t, join(ROOT, "examples/broken.transcript.jsonl"), { colorScheme });
    colours.push(
      await page
        .locator("body")
        .evaluate((body) => body.ownerDocument.defaultView.getComputedStyle(body).backgroundColor),
    );
    assert.match(await page.locator(".call + .finding").innerText(), /toolu_dup is used by an earlier call/);
  }
  assert.deepEqual(colours, ["rgb(255, 255, 255)", "rgb(18, 22, 28)"]);
});

test("with no timestamps, bars show durations alone", async (t) => {
  const page = await open(t, [...hookCall("a", "ls", ""), ...hookCall("b", "make", "")]);
  const [short, long] = await boxes(page);
  assert.deepEqual([short.left, Math.round(long.width / short.width)], [long.left, 2]);
  assert.match(await page.locator(".axis").innerText(), /no timestamps/);
});

test("markup in a tool's name, input or output stays text", async (t) => {
  const markup = `"></script><!--<script>console.log(1)</script><img src=x onerror="console.log(2)">`;
  const page = await open(t, hookCall("a", markup, markup, { tool_name: markup }));
  await page.click("summary");
  assert.equal(await page.locator("pre").last().innerText(), markup);
  assert.deepEqual([await page.locator("img").count(), await page.locator("tbody th").innerText()], [0, markup]);
});

test("of 10,000 calls only those near the window are made, and the last can be reached", async (t) => {
  const page = await open(
    t,
    Array.from({ length: 10_000 }, (_, index) => hookCall(`t${index}`, `step ${index}.`, "ok")).flat(),
  );
  assert.ok((await page.locator(".row").count()) <= 300);
  await page.keyboard.press("End");
  await page.getByText("step 9999.").waitFor();
  await page.fill("#search", "step 5432.");
  assert.equal(await page.locator("#count").innerText(), "1 of 10000 rows");
});

const rowsOf = (file) => toolpact(["timeline", file, "--json"]).json;

test("each recording shows the calls that pairs finds, each with its own result and hooks", needsData, () => {
  const files = [
    ...dataFiles("recordings/claude-code/transcripts", /\.transcript\.jsonl$/),
    ...dataFiles("recordings/pi", /jsonl$/),
    ...dataFiles("public", /jsonl$/),
    ...dataFiles("recordings/claude-code/hooks", /^(par|sub|same)/),
  ];
  for (const file of files) {
    const calls = rowsOf(file).filter(({ call, depth }) => call && (depth === 0 || file.endsWith("hooks.jsonl")));
    const pairs = toolpact(["pairs", file, "--json"]).json;
    assert.deepEqual(
      calls.map(({ label, call }) => [label, call.durationMs]),
      pairs.map((pair) => [pair.tool_name, pair.duration_ms]),
      file,
    );
    const hooks = readLines(file).filter(({ attachment }) => attachment?.type.startsWith("hook_"));
    pairs.forEach(({ tool_use_id, status }, index) => {
      const count = (kind) => calls[index].details.filter((detail) => detail.kind === kind).length;
      assert.deepEqual(
        [count("result"), count("hook")],
        [
          Number(status !== "in_progress"),
          hooks.filter(({ attachment }) => attachment.toolUseID === tool_use_id).length,
        ],
        `${file} ${tool_use_id}`,
      );
    });
  }
});

test("recorded subagents stand under their call, and a compaction between its two halves", needsData, () => {
  const outline = (name) =>
    rowsOf(join(DATA, `recordings/claude-code/${name}.jsonl`))
      .filter(({ call, label }) => call || label === "compact boundary")
      .map(({ depth, label }) => ">".repeat(depth) + label);
  for (const name of [
    "transcripts/subagent.transcript",
    "transcripts/subagent-background.transcript",
    "hooks/subagent.hooks",
  ])
    assert.deepEqual(outline(name), ["Agent", ">Read"], name);
  assert.deepEqual(outline("transcripts/compaction.transcript"), ["Read", "compact boundary", "Read"]);
});
