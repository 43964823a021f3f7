import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PAIRER } from "./outside-pairer";
import { ROOT, scratch, toolpact } from "./run-cli";

const sound = `module.exports = ${PAIRER}`;
const faulty = sound.replace("?? null };", "|| null };").replace("my-pairer", "<my> & `pairer`\\u001b|");
const report = (cwd, ...args) => toolpact(["conform", "--reporter", "json", ...args], { cwd }).json[0];
const withStatus = (status, { results }) => results.filter((result) => result.status === status);

test("the same seed gives the same report, with a shrunk input that can be saved and replayed", () => {
  const cwd = scratch({
    "p.js": sound.replace("/* fault */", "if (post?.duration_ms > 1000 && post.duration_ms < 1e9) return pre;"),
  });
  const run = ["./p.js", "--seed", "7", "--only", "any-order"];
  const first = report(cwd, ...run, "--save-failures", "saved");
  expect(report(cwd, ...run)).toEqual(first);
  const [failure] = withStatus("failed", first);
  expect(failure).toMatchObject({ id: "law/pairer/any-order", seed: 7 });
  expect(failure.input.events.map((event) => event.duration_ms).sort()).toEqual([1001, undefined]);
  const replay = () => report(cwd, "./p.js", "--fixtures", "saved", "--only", "saved");
  expect(replay()).toMatchObject({ failed: 1, passed: 0 });
  writeFileSync(join(cwd, "p.js"), sound);
  expect(replay()).toMatchObject({ failed: 0, passed: 1 });
});

test("a baseline lets known failures pass, and fails once they are mended", () => {
  const cwd = scratch({ "p.js": sound.replace("?? null };", "|| null };") });
  const status = (only, ...args) =>
    toolpact(["conform", "./p.js", "--baseline", "known.json", "--only", only, ...args], { cwd }).status;
  expect([
    status("pair"),
    status("pair", "--update-baseline"),
    status("pair"),
    status("S1", "--update-baseline"),
    status("pair"),
  ]).toEqual([2, 0, 0, 0, 0]);
  writeFileSync(join(cwd, "p.js"), sound);
  expect(
    withStatus("failed", report(cwd, "./p.js", "--baseline", "known.json", "--only", "pair"))[0].message,
  ).toContain("no longer fails");
});

test("--spec keeps out the cases of a later version", () => {
  const later = {
    id: "later",
    description: "x",
    requirements: ["PAIR-7"],
    op: "pair",
    input: { events: [0] },
    expect: { result: "no" },
  };
  const cwd = scratch({ "p.js": sound, "mine/a.json": { version: 1, kind: "pairer", since: "1.1", cases: [later] } });
  const run = ["./p.js", "--fixtures", "mine", "--only", "PAIR-7"];
  expect(report(cwd, ...run)).toMatchObject({ ok: false, failed: 1 });
  expect(report(cwd, ...run, "--spec", "1.0")).toMatchObject({ ok: true, spec: "1.0" });
  expect(toolpact(["conform", "--spec", "9.9"]).status).toBe(2);
});

test("--only and --list select by requirement, name or pattern; selecting nothing is no pass", () => {
  const ids = (only) =>
    toolpact(["conform", "pi", "hook-events", "--list", "--reporter", "json", "--only", only]).json.map(({ id }) => id);
  expect(ids("s1,S4")).toEqual(["pair/S1", "pair/S4"]);
  expect(ids("glob-asymmetry")).toEqual(ids("MAP-7"));
  expect(ids("pair/S*").slice(0, 4)).toHaveLength(4);
  expect(toolpact(["conform", "pi", "--only", "PAIR-3"]).status).toBe(1);
  expect(toolpact(["conform", "pi", "--only", "nonsense"]).status).toBe(2);
});

test("JUnit XML parses, and a plugin's name stays text in it and in Markdown", () => {
  const cwd = scratch({ "p.js": faulty });
  const xml = toolpact(["conform", "./p.js", "--only", "pair", "--reporter", "junit"], { cwd }).stdout;
  const read =
    "import sys, xml.etree.ElementTree as E; r = E.parse(sys.stdin).getroot(); print(r[0].get('name'), r.get('failures'), len(r.findall('.//failure')))";
  const { failed } = report(cwd, "./p.js", "--only", "pair");
  expect(spawnSync("python3", ["-c", read], { input: xml, encoding: "utf8" }).stdout).toBe(
    `<my> & \`pairer\`\\u001b| ${failed} ${failed}\n`,
  );
  expect(toolpact(["conform", "./p.js", "--only", "pair", "--reporter", "markdown"], { cwd }).stdout).toContain(
    "| &lt;my&gt; &amp; \\`pairer\\`\\\\u001b\\| | **fail** |",
  );
});

test("the set as a whole", () => {
  const pack = (name, claude, host) => ({
    apiVersion: 1,
    kind: "mapping",
    name,
    host: "pi",
    tools: [{ claude, host }],
  });
  const cwd = scratch({
    "a.json": pack("a", "WebFetch", "fetch"),
    "b.json": pack("b", "WebFetch", "read"),
    "p.js": sound,
  });
  const all = report(cwd, "a.json", "b.json", "hook-events", "./p.js");
  expect(withStatus("warned", all).map(({ message }) => message)).toEqual([
    "a and b claim WebFetch of pi; b wins",
    "the pairer of hook-events is hidden by that of my-pairer",
  ]);
  expect(withStatus("failed", all).map(({ message }) => message)).toEqual([
    "read of pi maps back to Read (pi) and to WebFetch (b)",
  ]);
  expect(withStatus("skipped", report(cwd, "a.json")).map(({ requirements }) => requirements[0])).toEqual(
    expect.arrayContaining(["MAP-4", "MAP-5"]),
  );
});

test("a pack's example that does not hold fails", () => {
  const pack = JSON.parse(
    readFileSync(join(ROOT, "templates/mapping.json"), "utf8").replace('"seconds": 1 ', '"seconds": 0 '),
  );
  expect(withStatus("failed", report(scratch({ "p.json": pack }), "p.json"))).toMatchObject([
    { requirements: ["ALL-4"], pointer: "/calls/0/input/seconds", expected: 0, actual: 1 },
  ]);
});

test("init overwrites nothing", () => {
  const cwd = scratch({ "package.json": "mine" });
  expect(toolpact(["init", ".", "--kind", "policy"], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("exists already"),
  });
  expect(readFileSync(join(cwd, "package.json"), "utf8")).toBe("mine");
});
