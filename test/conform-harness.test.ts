import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PAIRER } from "./outside-pairer";
import { ROOT, scratch, toolpact } from "./run-cli";

const conform = (cwd, ...args) => {
  const run = toolpact(["conform", "--reporter", "json", ...args], { cwd });
  return {
    status: run.status,
    stderr: run.stderr,
    report: run.json[0],
    failed: run.json[0]?.results.filter(({ status }) => status === "failed"),
  };
};

describe("a plugin that misbehaves fails that case, and the run goes on", () => {
  test.each([
    ['throw new Error("boom")', "threw: boom"],
    ["throw Object.create(null)", "threw: a value that cannot be printed"],
    ["for (;;);", "timed out"],
    ["process.exit(0)", "called process.exit(0)"],
    ['process.kill(process.pid, "SIGKILL")', "exited with SIGKILL"],
    ['console.log("debug")', 'printed to stdout: "debug"'],
    ['require("fs").writeSync(1, "raw")', 'printed to stdout: "raw"'],
    ['require("child_process").execSync("sleep 30")', "timed out"],
    ["pre.seen = true", "changed its input at /events/0/seen"],
  ])("%s", (fault, message) => {
    const cwd = scratch({
      "p.js": `module.exports = ${PAIRER.replace("/* fault */", `if (pre.tool_use_id === "tid-2") { ${fault} }`)}`,
    });
    const { status, report, failed } = conform(cwd, "./p.js", "--timeout", "500", "--only", "pair/*,law/pairer/pure");
    expect(failed).toEqual([expect.objectContaining({ id: "pair/S3", message: expect.stringContaining(message) })]);
    expect(report.passed).toBeGreaterThan(40);
    expect(status).toBe(1);
  });

  test("a plugin that always loops fails each case, and is started only twice", () => {
    const looping = PAIRER.replace("/* fault */", "for (;;);");
    const cwd = scratch({ "p.js": `require("fs").appendFileSync("starts", "x"); module.exports = ${looping}` });
    const { failed } = conform(cwd, "./p.js", "--timeout", "200", "--only", "S1,S2,S3");
    expect(failed.map(({ message }) => message)).toEqual(Array(3).fill(expect.stringContaining("timed out")));
    expect(readFileSync(join(cwd, "starts"), "utf8")).toBe("xx");
  });

  test("printing while loading fails, and a timer that is left does not hold the run", () => {
    const cwd = scratch({ "p.js": `console.log("hello"); setInterval(() => {}, 1000); module.exports = ${PAIRER}` });
    expect(conform(cwd, "./p.js", "--only", "set/*,pair/*").failed).toEqual([
      expect.objectContaining({ id: "set/quiet-start" }),
    ]);
  });

  test("exiting while loading names the plugin", () => {
    expect(conform(scratch({ "p.js": "process.exit(0)" }), "./p.js")).toMatchObject({
      status: 2,
      stderr: "toolpact: ./p.js: failed while starting: exited with code 0\n",
    });
  });
});

describe("--exec", () => {
  const source = readFileSync(join(ROOT, "examples/python/providers.py"), "utf8");
  const python = (text, ...args) => conform(scratch({ "p.py": text }), "--exec", "python3 p.py", ...args);

  test("the Python example passes, and fails with one line changed", () => {
    expect(python(source)).toMatchObject({ status: 0, failed: [] });
    const { status, failed } = python(
      source.replace('startswith("mcp__")', 'startswith("mcp_")'),
      "--only",
      "policy/*",
    );
    expect(failed[0]).toMatchObject({ id: "policy/deny-one-underscore", expected: "deny", actual: "allow" });
    expect(status).toBe(1);
  });

  test("a program gets valid requests, and never an expected result", () => {
    const cwd = scratch({ "p.py": source });
    conform(cwd, "--exec", "tee sent.jsonl | python3 p.py");
    const sent = readFileSync(join(cwd, "sent.jsonl"), "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(sent.length).toBeGreaterThan(100);
    expect(sent.filter((request) => !require("#validators/request")(request))).toEqual([]);
  });

  test.each([
    ["import time; time.sleep(30)", "timed out"],
    ["import os; os._exit(3)", "exited with code 3"],
    ['print("debug")', "printed to stdout"],
  ])("a program that does %s fails that case only", (fault, message) => {
    const { failed } = python(
      source.replace("def decide(request):", `$&\n    if request["tool_name"] == "SomeLaterTool":\n        ${fault}`),
      "--timeout",
      "1000",
      "--only",
      "policy/*",
    );
    expect(failed).toEqual([
      expect.objectContaining({ id: "policy/deny-unknown", message: expect.stringContaining(message) }),
    ]);
  });

  test("a program that can't be started again is an error of the harness", () => {
    const cwd = scratch({ "p.py": source.replace("def decide(request):", "$&\n    sys.exit(1)") });
    const { status, report } = conform(cwd, "--exec", "mkdir once 2>/dev/null && python3 p.py", "--only", "POLICY-2");
    expect(report).toMatchObject({ ok: false, failed: 1, errors: report.results.length - 1 });
    expect(status).toBe(2);
  });

  test("a bad declaration is refused with its place", () => {
    expect(python(source.replace('"kind": "pairer"', '"kind": "pairor"')).stderr).toContain(
      '/providers/0/kind: unknown value "pairor". Did you mean "pairer"?',
    );
  });
});
