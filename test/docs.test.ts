// Runs every example of the README, the docs and the commands' help, in a folder where toolpact is installed.
import { spawnSync } from "node:child_process";
import { chmodSync, cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import ts from "typescript";
import { compileWildcard } from "../src/text/wildcard";
import { BIN, ROOT, scratch, toolpact } from "./run-cli";

const cwd = scratch({
  "bin/toolpact": `#!/bin/sh\nexec "${process.execPath}" "${BIN}" "$@"`,
  "node_modules/.keep": "",
  "fixtures/.keep": "",
});
chmodSync(join(cwd, "bin/toolpact"), 0o755);
for (const folder of ["examples", "conformance", "plugins"])
  cpSync(join(ROOT, folder), join(cwd, folder), { recursive: true });
symlinkSync(ROOT, join(cwd, "node_modules/toolpact"));
for (const name of ["tsyringe", "reflect-metadata"])
  symlinkSync(join(ROOT, "node_modules", name), join(cwd, "node_modules", name));

const env = { HOME: scratch(), PATH: join(cwd, "bin") + delimiter + process.env.PATH };
const shell = (command) =>
  spawnSync("bash", ["--norc", "-o", "pipefail", "-c", command], { cwd, env, encoding: "utf8" });
const expectRuns = (command) => expect(shell(command)).toMatchObject({ status: 0, stderr: "" });

const RUNNERS = {
  js(code) {
    writeFileSync(join(cwd, "example.mjs"), code);
    expectRuns("node example.mjs");
  },
  ts: (code) =>
    RUNNERS.js(
      ts.transpile(code, {
        module: "esnext",
        target: "es2022",
        experimentalDecorators: true,
        emitDecoratorMetadata: true,
      }),
    ),
  // .ci/run runs the two commands that install and test this clone, and conform.test.ts runs what `npm start` does.
  sh: (code) => expectRuns(code.replace(/^npm ci && npm (start|test).*/gm, "")),
  /** `...` in the output stands for any text. */
  console(code) {
    for (const [, command, expected] of code.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)) {
      const { stdout, stderr } = shell(command);
      const isAsShown = compileWildcard(expected.replace(/\.\.\.\n?/g, "*"))(stdout);
      expect([stderr, isAsShown ? expected : stdout]).toEqual(["", expected]);
    }
  },
  json(code) {
    const isPack = "apiVersion" in JSON.parse(code);
    writeFileSync(join(cwd, isPack ? "pack.json" : "fixtures/example.json"), code);
    expectRuns(
      isPack ? "toolpact conform pack.json" : "toolpact conform host-executes --fixtures fixtures --only ours",
    );
  },
};

const pages = [
  "README.md",
  "CONTRIBUTING.md",
  ...readdirSync(join(ROOT, "docs"), { recursive: true })
    // The spec's pages are generated, and their fences are data.
    .filter((file) => file.endsWith(".md") && dirname(file) !== "spec")
    .map((file) => `docs/${file}`),
];
const blocks = pages.flatMap((page) =>
  [...readFileSync(join(ROOT, page), "utf8").matchAll(/^```(.*)\n([^]*?)^```/gm)].map(([, language, code], index) => ({
    page,
    index,
    language,
    code,
  })),
);

// An example that needs the real CLI or OpenTelemetry is marked `e2e`, and runs there.
test.each(blocks.filter(({ language }) => !language.endsWith(" e2e")))(
  "$page, example $index",
  ({ language, code }) => {
    RUNNERS[language](code);
  },
);

const commands = toolpact(["--help"]).stdout.match(/(?<=^ {2})(?!help|toolpact)[a-z]+/gm);

test("all commands are listed", () => {
  expect(commands.toSorted()).toEqual([
    "check",
    "conform",
    "convert",
    "decide",
    "doctor",
    "hook",
    "init",
    "install",
    "map",
    "pairs",
    "repair",
    "timeline",
  ]);
});

test.each(commands)("the example of %s --help runs", (command) => {
  const [, example] = /Example:\n +(.*)/.exec(toolpact([command, "--help"]).stdout);
  // Tests have no agent on their PATH. Those in e2e/ run this command on real ones.
  if (command === "doctor")
    expect(shell(example)).toMatchObject({ status: 1, stderr: expect.stringContaining("no agent is on the PATH") });
  // Its stdout has the session, so its report goes to stderr.
  else if (command === "convert")
    expect(shell(example)).toMatchObject({ status: 0, stderr: expect.stringContaining("3 calls: 3 exact") });
  else expectRuns(example.replace("my-host", "from-help"));
});
