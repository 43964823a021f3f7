import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { writeOutput } from "../src/io/write-output";
import { BIN, ROOT, scratch, toolpact } from "./run-cli";

const SESSION = readFileSync(join(ROOT, "examples/parallel.transcript.jsonl"), "utf8");
const OTHER = readFileSync(join(ROOT, "examples/fix-a-test.transcript.jsonl"), "utf8");
const CONFORM = ["conform", "hook-events", "--only", "S1"];
const read = (...path) => readFileSync(join(...path), "utf8");
const modeOf = (...path) => statSync(join(...path)).mode & 0o777;

/** Runs a line of shell, in which `toolpact` is the built command. */
function shell(line, cwd) {
  const script = `toolpact() { "${process.execPath}" "${BIN}" "$@"; }; ${line}`;
  return spawnSync("bash", ["-c", script], { cwd, encoding: "utf8", timeout: 20_000 });
}

describe("an output whose name was forgotten", () => {
  test.each([[["timeline", "--html", "a", "b"]], [[...CONFORM, "--reporter", "junit=a"]]])("%j refuses", (args) => {
    const cwd = scratch({ a: OTHER, b: SESSION });
    expect(toolpact(args, { cwd })).toMatchObject({ status: 2, stderr: expect.stringMatching(/a: .* not replaced/) });
    expect([readdirSync(cwd), read(cwd, "a")]).toEqual([["a", "b"], OTHER]);
  });

  test("repair keeps a backup and names it, but none of its own result", () => {
    const cwd = scratch({ a: OTHER, b: SESSION });
    expect(toolpact(["repair", "-o", "a", "b"], { cwd }).stdout).toMatch(/what it held is kept as .*a\.bak/);
    expect(toolpact(["repair", "-o", "a", "b"], { cwd }).stdout).toMatch(/wrote a\n$/);
    expect([readdirSync(cwd), read(cwd, "a"), read(cwd, "a.bak")]).toEqual([["a", "a.bak", "b"], SESSION, OTHER]);
  });
});

test("a page replaces an earlier page, but not a user's own", () => {
  const cwd = scratch({ a: OTHER, b: SESSION, own: '<!doctype html>\n<html lang="en">\n<title>toolpact</title>' });
  const status = (input, page) => toolpact(["timeline", input, "--html", page], { cwd }).status;
  expect([status("a", "page"), status("b", "page"), status("b", "own")]).toEqual([0, 0, 2]);
  expect([readdirSync(cwd), read(cwd, "page").includes("<title>b</title>")]).toEqual([["a", "b", "own", "page"], true]);
});

test("a report replaces an earlier one in each format, whether it passed or failed", () => {
  const cwd = scratch({ "p.js": 'module.exports = { apiVersion: 1, name: "p", pairer: { pair: () => [] } };' });
  const files = ["text", "json", "junit", "markdown"].flatMap((name) => ["--reporter", `${name}=${name}`]);
  const run = (plugin, seed) => toolpact(["conform", plugin, "--only", "S1", "--seed", seed, ...files], { cwd }).status;
  expect([run("hook-events", "1"), run("./p.js", "2"), run("hook-events", "3")]).toEqual([0, 1, 0]);
  expect(read(cwd, "text")).toContain("seed 3");
});

test("a saved failure that was edited is kept", () => {
  const cwd = scratch({ "p.js": 'module.exports = { apiVersion: 1, name: "p", pairer: { pair: () => [] } };' });
  const save = () => toolpact(["conform", "./p.js", "--only", "PAIR-1", "--save-failures", "saved"], { cwd }).stderr;
  save();
  const [name] = readdirSync(join(cwd, "saved"));
  writeFileSync(join(cwd, "saved", name), "edited");
  expect(save()).toContain(`${name}.bak`);
  expect(read(cwd, "saved", `${name}.bak`)).toBe("edited");
});

describe("what is open already is only added to", () => {
  test.each(["-o /dev/stdout >> log", "-o /dev/fd/3 3>> log", "-o log >> log"])("%s", (redirect) => {
    const cwd = scratch({ in: SESSION, log: "earlier\n" });
    expect(shell(`toolpact repair in ${redirect}`, cwd).status).toBe(0);
    expect([readdirSync(cwd), read(cwd, "log")]).toEqual([["in", "log"], "earlier\n" + SESSION]);
  });

  test("unless it is the input", () => {
    const cwd = scratch({ in: SESSION });
    expect(shell("toolpact repair in -o - >> in", cwd).stderr).toContain("stdout: this is the input");
    expect(read(cwd, "in")).toBe(SESSION);
  });

  test("a named pipe gets every chunk, and stays a pipe", async () => {
    const pipe = join(scratch(), "pipe");
    spawnSync("mkfifo", [pipe]);
    const reader = spawn("wc", ["-c", pipe]);
    const counted = once(reader.stdout, "data");
    await writeOutput(pipe, Array(3).fill(Buffer.alloc(1_000_000)));
    expect([parseInt(String(await counted)), statSync(pipe).isFIFO()]).toEqual([3_000_000, true]);
  });
});

describe("writeOutput", () => {
  test("writes through a link, also to a file that is not there yet, and knows an input behind one", async () => {
    const cwd = scratch();
    symlinkSync("real", join(cwd, "link"));
    await writeOutput(join(cwd, "link"), "new");
    await expect(writeOutput(join(cwd, "link"), "x", { inputs: [join(cwd, "real")] })).rejects.toThrow("is the input");
    expect([lstatSync(join(cwd, "link")).isSymbolicLink(), read(cwd, "real")]).toEqual([true, "new"]);
  });

  test("an empty file is replaced and keeps its mode, and a new one is as private as its input", async () => {
    const cwd = scratch({ empty: "", in: "secret" });
    chmodSync(join(cwd, "empty"), 0o660);
    chmodSync(join(cwd, "in"), 0o600);
    await writeOutput(join(cwd, "empty"), "a");
    await writeOutput(join(cwd, "new"), "b", { inputs: [join(cwd, "in")] });
    expect([read(cwd, "empty"), modeOf(cwd, "empty"), modeOf(cwd, "new")]).toEqual(["a", 0o660, 0o600]);
  });

  test("an output that fails its check changes nothing", async () => {
    const cwd = scratch({ out: "old" });
    function verify(temporary) {
      throw new Error(`"${read(temporary)}" is wrong`);
    }
    for (const output of [join(cwd, "out"), "/dev/null"])
      await expect(writeOutput(output, "new", { otherContent: "back up", verify })).rejects.toThrow('"new" is wrong');
    expect([readdirSync(cwd), read(cwd, "out")]).toEqual([["out"], "old"]);
  });

  test("a file that appears meanwhile is not replaced", async () => {
    const out = join(scratch(), "out");
    await expect(writeOutput(out, "new", { verify: () => writeFileSync(out, "theirs") })).rejects.toThrow("changed");
    expect(read(out)).toBe("theirs");
  });
});

describe.each(["SIGINT", "SIGTERM"] as const)("%s leaves no temporary file", (signal) => {
  test("while an output is written", () => {
    const cwd = scratch({ out: "old" });
    const script = `require(process.argv[1]).writeOutput("out", "new", {
      otherContent: "back up",
      verify: () => process.kill(process.pid, "${signal}"),
    });`;
    const run = spawnSync(process.execPath, ["-e", script, join(ROOT, "dist/io/write-output.js")], { cwd });
    expect([run.signal, readdirSync(cwd), read(cwd, "out")]).toEqual([signal, ["out"], "old"]);
  });

  test("while a pipe is waited for", async () => {
    const cwd = scratch();
    const child = spawn(process.execPath, [BIN, "repair", "-", "-o", "out"], { cwd, env: { TMPDIR: cwd } });
    const exited = once(child, "exit");
    while (readdirSync(cwd).length === 0 && child.exitCode === null) await sleep(10);
    child.kill(signal);
    expect([await exited, readdirSync(cwd)]).toEqual([[null, signal], []]);
  });
});
