// The timeline page in Chromium: bars, axes and totals.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { DATA, jsonLines, needsData, scratch, toolpact } from "../support/project.mjs";
import { boxes, example, hookCall, isInSight, open, texts } from "../support/timeline-page.mjs";

const HOUR = 3_600_000;
const prompt = (text) => ({ hook_event_name: "UserPromptSubmit", prompt: text });

test("parallel calls overlap, and each tool has its totals", async (t) => {
  const page = await open(t, example("parallel.transcript.jsonl"));
  const [slow, quick] = await boxes(page, ".bar");
  assert.ok(slow.left < quick.left && quick.right < slow.right);
  assert.deepEqual(await page.locator("tbody tr").allInnerTexts(), ["Bash\t1\t0\t1.1 s", "Read\t2\t1\t99 ms"]);
});

test("parallel calls are numbered and joined, however close their starts, and the legend says so", async (t) => {
  const [a, b] = [hookCall("a", { start: HOUR, ms: 5 }), hookCall("b", { start: HOUR + 1, ms: 5 })];
  const [c, d] = [hookCall("c"), hookCall("d")];
  const page = await open(t, [
    ...hookCall("slow", { start: 0, ms: 60_000 }),
    ...[a[0], b[0], a[1], b[1]],
    ...hookCall("next", { start: HOUR + 6, ms: 5 }),
    ...[c[0], d[0], d[1], c[1]],
    ...hookCall("last"),
  ]);
  assert.deepEqual(
    (await texts(page, "summary:has(.joined) :is(.text, .tag)")).join(),
    "a,parallel 1/2,b,parallel 2/2,c,parallel 1/2,d,parallel 2/2",
  );
  assert.match(await page.locator("#legend").innerText(), /parallel open at the same time/);
});

test("a subagent's call that ran after its parent ended is drawn after it, and marked", async (t) => {
  const [start, end] = hookCall("agent", { tool: "Agent", input: { prompt: "look" }, start: 0, ms: 5000 });
  const page = await open(t, [
    start,
    ...hookCall("inside", { agent_id: "x", start: 1000, ms: 1000 }),
    end,
    ...hookCall("after", { agent_id: "x", start: 9000, ms: 1000 }),
  ]);
  const [parent, inside, after] = await boxes(page, ".bar");
  assert.ok(inside.right < parent.right && after.left > parent.right - 1);
  assert.deepEqual(await texts(page, "summary:has(.tag) :is(.text, .tag)"), ["after", "background"]);
  assert.match(await page.locator("#legend").innerText(), /background outlasted the call/);
});

test("with no timestamps the order of a log tells the same, unless the log is split", async (t) => {
  const [start, end] = hookCall("agent", { tool: "Agent", input: { prompt: "look" } });
  const inSubagent = (id) => hookCall(id, { agent_id: "x" });
  const page = await open(t, [start, ...inSubagent("inside"), end, ...inSubagent("after")]);
  assert.deepEqual(await texts(page, "summary:has(.tag) :is(.text, .tag)"), ["after", "background"]);

  const [a, b] = [hookCall("a"), hookCall("b")];
  const cwd = scratch({ pre: jsonLines([a[0], b[0]]), post: jsonLines([a[1], b[1]]) });
  const split = await open(t, join(cwd, "pre"), undefined, [join(cwd, "post")]);
  assert.deepEqual(await texts(split, ".status, .tag"), ["success", "success"]);
});

test("bars have one scale across prompts and pauses, and the slowest call can be put first", async (t) => {
  const page = await open(t, [
    prompt("one"),
    ...hookCall("quick", { start: 0, ms: 7 }),
    prompt("two"),
    ...hookCall("half", { start: HOUR, ms: 3900 }),
    ...hookCall("slow", { start: 2 * HOUR, ms: 7800 }),
  ]);
  const [quick, half, slow] = await boxes(page, ".bar");
  const [track] = await boxes(page, ".track");
  assert.ok(quick.width <= 2 && slow.width > track.width - 3);
  assert.ok(Math.abs(slow.width - 2 * half.width) < 1);
  await page.selectOption("#order", "slowest");
  assert.deepEqual(await texts(page, ".row .text"), ["slow", "half", "quick"]);
});

test("a long chain of overlapping calls does not shrink the bars to slivers", async (t) => {
  const chain = Array.from({ length: 50 }, (_, index) => hookCall(`c${index}`, { start: 900 * index, ms: 1000 }));
  const page = await open(t, chain.flat());
  const [track] = await boxes(page, ".track");
  for (const bar of await boxes(page, ".bar")) assert.ok(bar.width > track.width / 2.1 && bar.right <= track.right);
});

test("with no timestamps, bars show durations alone", async (t) => {
  const page = await open(t, [...hookCall("a", { ms: 20 }), ...hookCall("b", { ms: 40 })]);
  const [short, long] = await boxes(page, ".bar");
  assert.deepEqual([short.left, Math.round(long.width / short.width)], [long.left, 2]);
  assert.match(await page.locator(".axis").innerText(), /no timestamps/);
});

test("each session of a log has an axis, also where their events are mixed", async (t) => {
  const log = [
    ...hookCall("a1", { session_id: "A", start: 0, ms: 1000 }),
    ...hookCall("b1", { session_id: "B", start: 500, ms: 1000 }),
    ...hookCall("a2", { session_id: "A", start: 4000, ms: 1000 }),
  ];
  const page = await open(t, log);
  assert.deepEqual(await texts(page, ".session b, .row .text"), ["Session A", "a1", "a2", "Session B", "b1"]);
  assert.match((await texts(page, ".session")).join("\n"), /over 5\.0 s\n.*over 1\.0 s$/);
  assert.equal(new Set((await boxes(page, ".bar")).map(({ left }) => left)).size, 1);
  await page.fill("#search", "a2");
  assert.deepEqual(await texts(page, ".session b, .row .text"), ["Session A", "a2"]);
});

test("the totals agree with pairs, and count a subagent's time once", async (t) => {
  const [start, end] = hookCall("agent", { tool: "Agent", input: { prompt: "look" }, start: 0, ms: 5000 });
  const log = [start, ...hookCall("inner", { agent_id: "x", start: 1000, ms: 3000 }), end];
  log.push(...hookCall("outer", { start: 6000, ms: 1000 }));
  const page = await open(t, log);
  const listed = toolpact(["pairs", "-"], { input: jsonLines(log) }).stdout;
  assert.deepEqual(await texts(page, ".summary"), ["3 calls: 3 success; 6.0 s in all"]);
  assert.ok(listed.endsWith("\n3 calls: 3 success; 6.0 s in all\n"));
  assert.deepEqual(await page.locator("tr").allInnerTexts(), [
    "Tool\tCalls\tTime\tIn subagents",
    "Agent\t1\t5.0 s\t-",
    "Bash\t2\t1.0 s\t3.0 s",
  ]);
});

test("the totals show every tool", async (t) => {
  const page = await open(
    t,
    Array.from({ length: 20 }, (_, index) => hookCall(`c${index}`, { tool: `T${index}` })).flat(),
  );
  const names = await page.locator("tbody th").all();
  assert.equal(names.length, 20);
  for (const name of names) assert.ok(await isInSight(name));
});

test("of the calls in one message of the AI SDK, only those of one step are parallel", async (t) => {
  const call = (id) => ({
    type: "tool-ls",
    toolCallId: id,
    state: "output-available",
    input: { path: id },
    output: "",
  });
  const parts = [{ type: "step-start" }, call("a"), call("b"), { type: "step-start" }, call("c")];
  const page = await open(t, [[{ id: "m", role: "assistant", parts }]]);
  assert.deepEqual(await texts(page, ".text, .row .tag"), ["a", "parallel 1/2", "b", "parallel 2/2", "c"]);
});

test("parallel calls are marked where a host stores their results together", needsData, async (t) => {
  for (const [name, counts] of [
    ["recordings/codex/parallel.rollout.jsonl", [3]],
    ["real/sessions/opencode/2.json", [2, 2, 2]],
  ]) {
    const tags = await texts(await open(t, join(DATA, name)), "summary:has(.first) .tag");
    assert.deepEqual(
      tags,
      counts.map((count) => `parallel 1/${count}`),
    );
  }
});

test("in a real session of pi, the slowest call comes first, with the longest bar", needsData, async (t) => {
  const file = join(DATA, "public/pi-v1.jsonl");
  const page = await open(t, file);
  assert.ok(toolpact(["pairs", file]).stdout.endsWith(`\n${(await texts(page, ".summary"))[0]}\n`));
  await page.selectOption("#order", "slowest");
  assert.equal((await texts(page, ".duration"))[0], "7.8 s");
  const widths = (await boxes(page, ".bar")).map(({ width }) => width);
  assert.deepEqual(
    widths,
    widths.toSorted((a, b) => b - a),
  );
  assert.ok(widths[0] > 100 * widths.at(-1));
});
