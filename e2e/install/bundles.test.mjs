// The packed package through a bundler: for Node as CommonJS and as ESM, for a browser, and for an edge runtime.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { build } from "esbuild";
import { chromium } from "playwright-core";
import { npm, packed } from "../support/packed.mjs";
import { scratch } from "../support/project.mjs";

const project = scratch({ "package.json": { private: true } });
npm(project, "install", packed());

/** A program that uses each kind of provider, and leaves what it found in `found`. */
const useOfEachKind = (entry) => `
import * as toolpact from "${entry}";

const call = { type: "tool_use", id: "a", name: "Read", input: {} };
const rules = [{ decision: "deny", tool: "Bash", command: "rm *" }, { decision: "ask", tool: "Read", path: "~/.ssh/**" }];
const { policy, mapping, dialects } = toolpact.createToolpact({
  plugins: [{ apiVersion: 1, kind: "policy", name: "careful", rules }],
});
const found = {
  status: toolpact.pairToolEvents([
    { hook_event_name: "PreToolUse", tool_use_id: "a", tool_name: "Read" },
    { hook_event_name: "PostToolUse", tool_use_id: "a" },
  ])[0].status,
  command: policy.decide({ tool_name: "Bash", input: { command: "ls && rm -rf x" } }).behavior,
  path: policy.decide({ tool_name: "Read", input: { file_path: "~/.ssh/key" } }).behavior,
  file: mapping("pi").toClaude({ name: "read", input: { path: "../a" } }, { cwd: "/work/app" }).calls[0].input.file_path,
  dialect: dialects.findLast((one) => one.recognises({ type: "tool_execution_start", toolCallId: "a", toolName: "read" })).name,
  entries: toolpact.reorderToolUseAndHookMessages([
    { type: "assistant", uuid: "u", message: { role: "assistant", content: [{ type: "text", text: "x" }, call] } },
  ]).length,
  repaired: toolpact.repairHistory([
    { role: "user", content: "go" },
    { role: "assistant", content: [call] },
    { role: "user", content: "and?" },
  ]).messages[2].content[0].type,
};
`;
const FOUND = {
  status: "success",
  command: "deny",
  path: "ask",
  file: "/work/a",
  dialect: "pi",
  entries: 2,
  repaired: "tool_result",
};

async function bundle(contents, options) {
  const { outputFiles, warnings } = await build({
    stdin: { contents, resolveDir: project },
    bundle: true,
    minify: true,
    write: false,
    ...options,
  });
  assert.deepEqual(warnings, []);
  return outputFiles[0].text;
}

function run(folder, file) {
  return JSON.parse(execFileSync(process.execPath, [join(folder, file)], { cwd: folder, encoding: "utf8" }));
}

for (const [format, file] of Object.entries({ cjs: "app.cjs", esm: "app.mjs" })) {
  test(`a Node bundle in ${format} runs in a folder with no node_modules`, async () => {
    const program = `${useOfEachKind("toolpact")}
      import { createToolpact, pairToolEvents } from "toolpact/core";
      import { createBridge } from "toolpact/bridge";
      import { mapClaudeToolNameToPi } from "toolpact/pi";

      const withSchema = { decision: "deny", tool: "Read", input: { required: ["limit"] } };
      const strict = createToolpact({ plugins: [{ apiVersion: 1, kind: "policy", name: "p", rules: [withSchema] }] });
      Promise.all([toolpact.loadPlugin("cli-display"), toolpact.loadPlugin("./own.mjs"), toolpact.loadPlugin("./torn.json").catch((error) => error)])
        .then((loaded) => console.log(JSON.stringify({
          ...found,
          loaded: loaded.map(({ name }) => name),
          schema: strict.policy.decide({ tool_name: "Read", input: { limit: 1 } }).behavior,
          others: [pairToolEvents === toolpact.pairToolEvents, typeof createBridge({ host: "pi" }).turn, mapClaudeToolNameToPi("Glob")],
        })));`;
    const folder = scratch({
      [file]: await bundle(program, { platform: "node", format }),
      "own.mjs": 'export default { apiVersion: 1, name: "own" };',
      "torn.json": "{",
    });
    assert.deepEqual(run(folder, file), {
      ...FOUND,
      loaded: ["cli-display", "own", "InputError"],
      schema: "deny",
      others: [true, "function", "find"],
    });
  });
}

test("unbundled, toolpact/core is toolpact less what reads files, with one copy of each thing", () => {
  const program = `
    import { createRequire } from "node:module";
    import * as core from "toolpact/core";
    const whole = createRequire(import.meta.url)("toolpact");
    console.log(JSON.stringify(Object.keys(whole).filter((name) => whole[name] !== core[name]).sort()));`;
  const output = execFileSync(process.execPath, ["--input-type=module", "-e", program], { cwd: project });
  assert.deepEqual(JSON.parse(output), [
    "appendEvent",
    "createGuard",
    "createToolpact",
    "installedGuard",
    "loadPlugin",
    "loadPolicy",
  ]);
});

test("toolpact/core runs in Chromium, on a page that forbids eval", async (t) => {
  const program = `${useOfEachKind("toolpact/core")}
    try { globalThis.eval("1"); } catch (error) { found.eval = error.name; }
    document.body.textContent = JSON.stringify(found);`;
  const script = await bundle(program, { platform: "browser", format: "esm" });
  const server = createServer(({ url }, response) => {
    const isScript = url === "/app.js";
    response.setHeader("content-type", isScript ? "text/javascript" : "text/html");
    response.setHeader("content-security-policy", "default-src 'self'");
    response.end(isScript ? script : '<!doctype html><body><script type="module" src="/app.js"></script>');
  }).listen(0, "127.0.0.1");
  t.after(() => server.close());
  await once(server, "listening");
  const browser = await chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-background-networking", "--disable-component-update"],
  });
  t.after(() => browser.close());
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  assert.deepEqual(errors, []);
  assert.deepEqual(JSON.parse(await page.textContent("body")), { ...FOUND, eval: "EvalError" });
});

test("toolpact/core runs with only the globals of an edge runtime, and no eval", async () => {
  const script = await bundle(`${useOfEachKind("toolpact/core")} report(JSON.stringify(found));`, {
    conditions: ["workerd", "worker", "browser"],
    format: "iife",
  });
  const reports = [];
  const globals = { TextEncoder, TextDecoder, URL, structuredClone, report: (json) => reports.push(JSON.parse(json)) };
  runInNewContext(script, globals, { contextCodeGeneration: { strings: false } });
  assert.deepEqual(reports, [FOUND]);
});

test("with only pairToolEvents, a browser bundle is under 50 kB and has no eval in it", async (t) => {
  const script = await bundle('export { pairToolEvents } from "toolpact/core";', { format: "esm" });
  const bytes = Buffer.byteLength(script);
  t.diagnostic(`${bytes} bytes`);
  assert.ok(bytes < 50_000, `${bytes} bytes`);
  assert.doesNotMatch(script, /\beval\b|\bFunction\(/);
  const { pairToolEvents } = await import(join(scratch({ "pair.mjs": script }), "pair.mjs"));
  assert.equal(pairToolEvents([{ hook_event_name: "PreToolUse", tool_use_id: "a" }])[0].status, "in_progress");
});
