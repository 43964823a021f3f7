import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { runConformance } from "../src/conformance";
import { anchorPaths } from "../src/conformance/host/anchor-paths";
import { loadHostFixtures } from "../src/conformance/host/host-fixtures";
import { listMcpTools, mcpRunner } from "../src/conformance/host/mcp-host";
import { ROOT, scratch, toolpact } from "./run-cli";

jest.setTimeout(60_000);

const SERVER = join(ROOT, "test/fake-mcp-server.mjs");
const PUT = {
  type: "object",
  properties: { path: { type: "string" }, content: { type: "string" } },
  required: ["path", "content"],
};

function pluginWith({ fidelity = "exact", differences = undefined } = {}) {
  const toHost = ({ input }) => ({
    fidelity,
    calls: [{ name: "put", input: { path: input.file_path, content: input.content } }],
    notes: fidelity === "exact" ? [] : ["it may shout"],
  });
  const tools = [{ claude: "Write", host: "put", schemas: { host: PUT }, differences }];
  return { apiVersion: 1, name: "fake", toolMappings: [{ host: "fake", tools, toHost, toClaude: toHost }] } as const;
}

const onServer = (mode, only, plugin = pluginWith(), more = {}) =>
  runConformance(plugin as never, { mcp: `node ${SERVER} ${mode}`, only, ...more });

describe("on an MCP server", () => {
  test("a right call passes, and a tool that the mapping lacks is counted", async () => {
    const report = await onServer("right", ["write-plain", "bash-plain", "HOST-2"]);
    expect(report).toMatchObject({ ok: true, passed: 2, skipped: 1, onHost: { right: 1, unsupported: 1 } });
  });

  test("an exact call with another outcome fails", async () => {
    const { ok, results } = await onServer("wrong", ["write-plain"]);
    expect(ok).toBe(false);
    expect(results[0].message).toContain('e/fresh.txt: expected "fresh\\n", got "FRESH\\n"');
    expect(results[0].message).toContain("{root}/e/fresh.txt");
  });

  test.each(["right", "wrong"])("a lossy call with the %s outcome is counted, and is no pass", async (mode) => {
    const report = await onServer(mode, ["write-plain"], pluginWith({ fidelity: "lossy" }));
    expect(report).toMatchObject({ ok: true, passed: 0, onHost: { right: 0, lossy: 1 } });
    expect(report.results[0].onHost.isRight).toBe(mode === "right");
    const gaps = report.notChecked.filter(({ cause }) => cause !== "only");
    expect(gaps).toMatchObject([
      { cause: "declared", provider: "fake", what: expect.stringContaining("lossy"), cases: [report.results[0].id] },
    ]);
  });

  test("a declared difference covers only its situation", async () => {
    const plugin = pluginWith({ differences: { "new-folder": "it makes no folder" } });
    const { results } = await onServer("wrong", ["write-new-dir", "write-plain"], plugin);
    expect(results).toMatchObject([{ status: "skipped", onHost: { declared: "difference" } }, { status: "failed" }]);
  });

  test("drift is reported", async () => {
    expect((await onServer("drifted", ["HOST-2"])).results).toMatchObject([
      { status: "warned", message: expect.stringContaining("put at /required/0") },
    ]);
  });

  test("a crash fails even a lossy call, with the server's last words", async () => {
    const { results } = await onServer("crashing", ["write-plain"], pluginWith({ fidelity: "lossy" }));
    expect(results).toMatchObject([{ status: "failed", message: expect.stringMatching(/code 3: [^]*out of ink/) }]);
  });

  test("a hang fails the case, and leaves no process", async () => {
    const pids = join(scratch(), "pids");
    const { results } = await onServer(`hanging ${pids}`, ["write-plain"], pluginWith(), { hostTimeout: 4000 });
    expect(results).toMatchObject([{ status: "failed", message: expect.stringContaining("no answer within") }]);
    await new Promise((resolve) => setTimeout(resolve, 300));
    const list = readFileSync(pids, "utf8").trim().replaceAll("\n", ",");
    // A process that has ended is a zombie until it is reaped.
    expect(spawnSync("ps", ["-o", "stat=", "-p", list], { encoding: "utf8" }).stdout).not.toMatch(/^\s*[^Z\s]/m);
  });

  test("a server that never answers is one error", async () => {
    await expect(onServer("mute", [], pluginWith(), { hostTimeout: 200 })).rejects.toThrow(
      "failed while starting: no answer within 200 ms",
    );
  });

  test("its tools are listed over pages, though a cursor is empty", async () => {
    expect(await listMcpTools(`node ${SERVER}`)).toMatchObject([{ name: "put", inputSchema: { type: "object" } }]);
  });

  test.each([
    ["speaks only revision 2026-07-28", "modern"],
    ["exits at a request before initialize", "strict"],
    ["does not answer a request that it does not know", "silent"],
  ])("a server that %s is run", async (_, mode) => {
    const report = await onServer(mode, ["write-plain"], pluginWith(), { hostTimeout: 5000 });
    expect(report).toMatchObject({ ok: true, onHost: { right: 1 } });
  });

  const put = (mode, file = "") =>
    mcpRunner(`node ${SERVER} ${mode} ${file}`, 3000).run(scratch(), [
      { name: "put", input: { path: "a", content: "" } },
    ]);

  test("structured content is the output where there is no text", async () => {
    expect(await put("structured")).toMatchObject({ content: 'wrote "a"\n0', isError: false });
  });

  test("an error of the protocol is the tool's failure", async () => {
    expect(await put("refusing")).toMatchObject({ content: expect.stringContaining("no ink"), isError: true });
  });

  test.each([
    ["tidy", "the end of its input"],
    ["lingering", "SIGTERM"],
  ])("a %s server gets time to finish after %s", async (mode, cause) => {
    const file = join(scratch(), "log");
    await put(mode, file);
    expect(readFileSync(file, "utf8")).toContain(`tidied after ${cause}`);
  });
});

describe("on a host that is a function", () => {
  const folders = [];
  const host = (folder) => ({
    listTools: () => [{ name: "Glob" }],
    call: () => ({ content: "util.py" }),
    close: () => void folders.push(folder),
  });
  const same = (call) => ({ fidelity: "exact", calls: [call], notes: [] });
  const plugin = (more) => ({
    apiVersion: 1 as const,
    name: "globber",
    toolMappings: [{ host: "h", tools: [{ claude: "Glob", host: "Glob" }], toHost: same, toClaude: same, ...more }],
  });

  test("the output is compared after resultToClaude, and the folders are removed", async () => {
    const options = { host, only: ["glob-whole-paths"] };
    const resultToClaude = (call, { content }) => ({ content: `${call.input.path}/${content}` });
    expect((await runConformance(plugin({}), options)).results[0].message).toContain('lacks "src/util.py"');
    expect(await runConformance(plugin({ resultToClaude }), options)).toMatchObject({ ok: true, passed: 1 });
    expect(folders.map(existsSync)).toEqual([false, false, false, false]);
  });

  test("a run that makes no call on the host is no pass", async () => {
    const toHost = () => ({ fidelity: "unsupported", calls: [], notes: ["never"] });
    const { results } = await runConformance(plugin({ toHost, toClaude: toHost }), { host });
    expect(results.at(-1)).toMatchObject({ id: "set/checked", status: "failed" });
  });
});

describe("a host case from the user's fixtures", () => {
  const call = { name: "Write", input: { file_path: "{root}/a.txt", content: "new" } };
  const one = { id: "mine", description: "it is mine", call, expect: { files: { "a.txt": "new" } } };
  const run = (mode, name, more) => {
    const fixtures = [scratch({ [name]: { version: 1, files: { "a.txt": "old" }, cases: [one], ...more } })];
    return onServer(mode, ["mine"], pluginWith(), { fixtures });
  };

  test.each([
    ["right", "passed"],
    ["wrong", "failed"],
  ])("on the %s server has %s", async (mode, status) => {
    expect((await run(mode, "ours.json", {})).results).toMatchObject([{ id: "host/ours/mine", status }]);
  });

  test.each([
    ["ours.json", { files: { "../a": "" } }, /ours.json: \/files: .* may leave the scratch folder/],
    ["ours.json", { files: undefined }, /ours.json: .*files/],
    ["core.json", { cases: [{ ...one, id: "read-whole" }] }, /"host\/core\/read-whole" is already used/],
  ])("in %s with %j is refused", async (name, more, message) => {
    await expect(run("right", name, more)).rejects.toThrow(message);
  });
});

describe("conform --mcp", () => {
  test("takes a path from the user's folder, and reports what is declared", () => {
    const cwd = scratch({
      "server.mjs": readFileSync(SERVER),
      "fake.json": {
        apiVersion: 1,
        name: "fake",
        kind: "mapping",
        host: "fake",
        tools: [
          {
            claude: "Write",
            host: "put",
            args: { file_path: "path", content: "content" },
            differences: { "new-folder": "it makes no folder" },
          },
        ],
      },
    });
    const { status, stdout, stderr } = toolpact(
      ["conform", "./fake.json", "--mcp", "node ./server.mjs", "--only", "write-plain,write-new-dir"],
      { cwd },
    );
    expect([status, stderr]).toEqual([0, ""]);
    expect(stdout).toContain("On the host: 1 right, 0 wrong, 0 lossy, 0 unsupported, 1 declared difference\n");
    expect(stdout).toContain("difference: new-folder: it makes no folder (write-new-dir)");
  });

  test.each([
    [["pi", "--mcp", "node ./absent.js"], "Cannot find module"],
    [["pi", "--mcp", " "], "give the command"],
    [["pi", "--mcp", "true", "--spec", "1.0"], "spec 1.0 has no cases for a host"],
    [["hook-events", "--mcp", "true"], "there is no tool mapping"],
    [["pi", "opencode", "--mcp", "true"], "several hosts"],
  ])("%j is wrong use", (args, message) => {
    expect(toolpact(["conform", ...args])).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });
});

test.each([
  ["node server.js .", "node @/server.js ."],
  ["A=1 bin/x './' run", "A=1 @/bin/x './' run"],
  ['true && node "./my server.js" ./absent', "true && node '@/my server.js' ./absent"],
])("the paths of %s are anchored", (command, expected) => {
  const folder = scratch({ "server.js": "", "my server.js": "", "bin/x": "", "run/x": "", node: "" });
  expect(anchorPaths(command, folder)).toBe(expected.replaceAll("@", folder));
});

test("the host fixtures have unique ids, and 26 count for the score", () => {
  const ids = loadHostFixtures().map(({ id }) => id);
  expect(new Set(ids).size).toBe(ids.length);
  expect(ids.filter((id) => id.startsWith("host/core/"))).toHaveLength(26);
});
