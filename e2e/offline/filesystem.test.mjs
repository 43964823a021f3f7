import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { createToolpact } from "../../dist/index.js";
import { E2E, ROOT, scratch, toolpact } from "../support/project.mjs";

const PACKAGE = join(ROOT, "plugins/toolpact-mcp-filesystem");
const TEXT = readFileSync(join(PACKAGE, "plugin.json"), "utf8");
const env = { PATH: join(E2E, "node_modules/.bin") + delimiter + process.env.PATH };

function conform(plugin, ...options) {
  const args = ["conform", plugin, "--mcp", "mcp-server-filesystem .", "--reporter", "json", ...options];
  const { status, stdout, stderr } = toolpact(args, { env });
  assert.equal(stderr, "");
  const { results, onHost, notChecked } = JSON.parse(stdout);
  return { status, onHost, results, notChecked, failed: results.filter((result) => result.status === "failed") };
}

const packFile = (pack) => join(scratch({ "plugin.json": pack }), "plugin.json");

let wholeRun;
const shipped = () => (wholeRun ??= conform(PACKAGE));

test("the filesystem package passes on the real server", () => {
  const { status, onHost, failed } = shipped();
  assert.deepEqual(failed, []);
  assert.equal(status, 0);
  assert.ok(onHost.right >= 23, JSON.stringify(onHost));
});

test("it fails with old and new text swapped", () => {
  const swapped = TEXT.replace(/\.(old|new)Text/g, (_, which) => (which === "old" ? ".newText" : ".oldText"));
  const { status, onHost } = conform(packFile(swapped), "--only", "*edit*");
  assert.equal(status, 1);
  assert.ok(onHost.wrong > 0);
});

test("it fails without its declared differences", () => {
  const pack = JSON.parse(TEXT);
  for (const tool of pack.tools) delete tool.differences;
  const { failed } = conform(packFile(pack), "--only", "*edit-crlf,*edit-text-twice,*glob-folders,*write-new-dir");
  assert.equal(failed.length, 4);
});

test("each tool of the server that touches a file is proved on the way back", () => {
  const { results, notChecked } = shipped();
  const ofWayBack = results.filter(({ requirements }) => requirements.includes("HOST-3"));
  assert.deepEqual(
    ofWayBack.map(({ status }) => status),
    Array(13).fill("passed"),
  );
  assert.match(notChecked.find(({ cause }) => cause === "host").what, /: list_allowed_directories$/);
});

test("it fails with the source and the destination of a move swapped", () => {
  const swapped = TEXT.replace("{{source|shell}} {{destination|shell}}", "{{destination|shell}} {{source|shell}}");
  const { failed } = conform(packFile(swapped), "--only", "way-back/move_file");
  assert.match(failed[0].message, /file-1.txt: the host removed it, and Claude's calls don't/);
});

test("it fails with reads mapped to Glob", () => {
  const pack = JSON.parse(TEXT);
  const names = ["read_media_file", "read_multiple_files"];
  for (const tool of pack.tools.filter(({ host }) => names.includes(host))) {
    tool.claude = "Glob";
    Object.values(tool.toClaude[0].args)[0].to = "pattern";
  }
  const { failed } = conform(packFile(pack), "--only", names.map((name) => `way-back/${name}`).join());
  assert.equal(failed.length, 2);
  for (const { message } of failed) assert.match(message, /returned its content, and none of Claude's calls reads it/);
});

const mapping = createToolpact({ plugins: [JSON.parse(TEXT)] }).mapping("mcp-filesystem");
const back = (name, input) => mapping.toClaude({ name, input }, { cwd: "/repo" });

test("every tool of the server that touches a file maps back", () => {
  const edits = [{ oldText: "a", newText: "b" }];
  const values = { path: "a", paths: ["a"], content: "", edits, source: "a", destination: "b", pattern: "*" };
  const unsupported = Object.entries(JSON.parse(TEXT).hostSchemas).filter(([name, { required = [] }]) => {
    const { fidelity, calls } = back(name, Object.fromEntries(required.map((key) => [key, values[key]])));
    for (const call of calls) assert.match(call.name, /^(Read|Write|Edit|Glob|Bash)$/);
    return fidelity === "unsupported";
  });
  assert.deepEqual(
    unsupported.map(([name]) => name),
    ["list_allowed_directories"],
  );
});

test("a dry run never becomes an edit", () => {
  const input = { path: "a", edits: [{ oldText: "a", newText: "b" }] };
  assert.equal(back("edit_file", { ...input, dryRun: true }).fidelity, "unsupported");
  assert.equal(back("edit_file", { ...input, dryRun: false }).fidelity, "exact");
});

test("each of several files is read on its own", () => {
  assert.deepEqual(back("read_multiple_files", { paths: ["a", "/b"] }).calls, [
    { name: "Read", input: { file_path: "/repo/a" } },
    { name: "Read", input: { file_path: "/b" } },
  ]);
});

test("a name stays text in the command for a move", () => {
  const [source, destination] = ["-it's $(a)", "b; c"];
  const cwd = scratch({ [source]: "moved" });
  spawnSync("sh", ["-c", back("move_file", { source, destination }).calls[0].input.command], { cwd });
  assert.equal(readFileSync(join(cwd, destination), "utf8"), "moved");
});
