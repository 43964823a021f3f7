// The timeline page in Chromium: diffs, and the files that a session changed.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "../support/project.mjs";
import { hookCall, open, openRow, texts } from "../support/timeline-page.mjs";

const patch = (...lines) => ["*** Begin Patch", ...lines, "*** End Patch"].join("\n");
const update = (path) => patch(`*** Update File: ${path}`, "@@", "-old", "+new");
const SHELL_PATCH = JSON.parse(readFileSync(join(ROOT, "test/misread/codex-2025-shell.json"), "utf8")).input;

/** A rollout of Codex in /garden, with a call for each of these inputs of `shell`. */
function rollout(inputs) {
  const [meta, prompt, call, output] = SHELL_PATCH;
  const lines = inputs.flatMap((input, index) => [
    { ...call, payload: { ...call.payload, call_id: `c${index}`, arguments: JSON.stringify(input) } },
    { ...output, payload: { ...output.payload, call_id: `c${index}` } },
  ]);
  return [meta, prompt, ...lines];
}

test("a patch that goes through the shell is a diff, and its row names its files", async (t) => {
  const page = await open(t, SHELL_PATCH);
  assert.deepEqual(await texts(page, ".call .text, .duration"), ["beds/north.txt, beds/south.txt", "4.9 s"]);
  assert.deepEqual(await texts(page, ".file"), ["beds/north.txt +1 −1", "beds/south.txt +1"]);
  assert.deepEqual(await texts(await openRow(page, 1), "del, ins"), ["-leek\n", "+kale", "+bean"]);
});

test("each way to give a patch to the shell names the file that it changes, and a mere mention names none", async (t) => {
  const script = (text, more) => ({ command: ["bash", "-lc", text], ...more });
  const page = await open(
    t,
    rollout([
      { command: ["apply_patch", update("a")], workdir: "/garden/shed" },
      script(`cd shed && apply_patch <<'EOF'\n${update("b")}\nEOF\nnpm test`),
      script(`cat <<'EOF' | apply_patch\n${update("/garden/c")}\nEOF`),
      script(`applypatch "${update("./c")}"`),
      script(`cat > notes.md <<'EOF'\n${update("never")}\nEOF`),
    ]),
  );
  assert.deepEqual(await texts(page, ".file"), ["c +2 −2 2 edits", "shed/a +1 −1", "shed/b +1 −1"]);
  assert.match(await (await openRow(page, 2)).innerText(), /cd shed && [^]*npm test/);
});

test("a patch inside a script of code mode is a diff too", async (t) => {
  const [meta, prompt, call] = SHELL_PATCH;
  const input = `await tools.apply_patch(${JSON.stringify(update("a"))});`;
  const output = "Script completed\nWall time 0.1 seconds\nOutput:\n";
  const page = await open(t, [
    meta,
    prompt,
    { ...call, payload: { type: "custom_tool_call", call_id: "a", name: "exec", input } },
    { ...call, payload: { type: "custom_tool_call_output", call_id: "a", output } },
  ]);
  assert.deepEqual(await texts(page, ".file a"), ["a"]);
  assert.deepEqual(await texts(await openRow(page, 1), "del, ins"), ["-old\n", "+new"]);
});

test("a long patch loses no file, in a history or in a log", async (t) => {
  const paths = Array.from({ length: 30 }, (_, index) => `file${10 + index}`);
  const long = patch(...paths.flatMap((path) => [`*** Add File: ${path}`, ...Array(300).fill(`+in ${path}`)]));
  for (const source of [
    rollout([{ command: ["bash", "-lc", `apply_patch <<'EOF'\n${long}\nEOF`] }]),
    hookCall("a", { tool: "apply_patch", input: { command: long } }),
  ]) {
    const page = await open(t, source);
    await page.getByRole("button", { name: "Show 24 more" }).click();
    assert.deepEqual(await texts(page, ".file a"), paths);
    assert.deepEqual(await texts(page, ".call .text"), [`30 files: ${paths.join(", ")}`]);
    await page.getByRole("link", { name: "file25" }).click();
    assert.deepEqual((await texts(page, "ins")).join(""), Array(300).fill("+in file25").join("\n"));
  }
});

test("the list has the files that were changed, and each leads to its edits", async (t) => {
  const call = (id, tool, input) => hookCall(id, { tool, input, cwd: "/p" });
  const edit = (id, file_path) => call(id, "Edit", { file_path, old_string: "old", new_string: id });
  const [failing, failure] = edit("failed", "/p/failed");
  const [denied] = edit("denied", "/p/denied");
  const markup = "<img src=x>&#";
  const page = await open(t, [
    ...edit("one", "/p/a"),
    ...call("two", "edit", { path: "a", old_str: "one", new_str: "two" }),
    failing,
    { ...failure, hook_event_name: "PostToolUseFailure" },
    { ...denied, toolpact_decision: { behavior: "deny" } },
    ...call("write", "write_file", { file_path: `/p/${markup}`, content: update("never") }),
    ...call("patch", "apply_patch", { input: patch("*** Delete File: b", "*** Update File: c", "*** Move to: /q/d") }),
  ]);
  assert.deepEqual((await texts(page, ".file")).sort(), [
    "/q/d moved from c",
    `${markup} +6`,
    "a +2 −2 2 edits",
    "b deleted",
  ]);
  await page.getByRole("link", { name: "a", exact: true }).press("Enter");
  assert.deepEqual([await texts(page, "ins"), await page.evaluate("location.hash")], [["+one", "+two"], "#file=a"]);
  await page.selectOption("#file", markup);
  assert.deepEqual(await texts(page, ".label"), ["write_file"]);
  await page.selectOption("#file", "");
  assert.equal(await page.locator(".call").count(), 6);
});
