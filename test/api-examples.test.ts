// Runs each `@example` of the API's comments, in a folder where toolpact is installed.
import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, scratch } from "./run-cli";

const cwd = scratch({ "node_modules/.keep": "" });
cpSync(join(ROOT, "examples"), join(cwd, "examples"), { recursive: true });
symlinkSync(ROOT, join(cwd, "node_modules/toolpact"));

const examples = readdirSync(join(ROOT, "src"), { recursive: true })
  .filter((file) => file.endsWith(".ts"))
  .flatMap((file) => {
    const source = readFileSync(join(ROOT, "src", file), "utf8");
    return [...source.matchAll(/@example\n([^]*?)\*\/\n.*?(\w+)[<(]/g)].map(([, comment, name]) => {
      const [, code] = /^```js\n([^]*?)^```/m.exec(comment.replace(/^ \* ?/gm, ""));
      return { file, name, code };
    });
  });

test("the main functions have examples", () => {
  const main = ["createToolpact", "definePlugin", "pairToolEvents", "repairHistory", "runConformance", "withToolpact"];
  expect(examples.map(({ name }) => name)).toEqual(expect.arrayContaining(main));
});

test.each(examples)("the example of $name in $file runs, and prints what its comments say", ({ code }) => {
  writeFileSync(join(cwd, "example.mjs"), code);
  const run = spawnSync(process.execPath, ["example.mjs"], { cwd, env: {}, encoding: "utf8" });
  expect(run).toMatchObject({ status: 0, stderr: "" });
  const printed = [...code.matchAll(/^console\.log\(.*\); \/\/ (.*\n)/gm)].map(([, line]) => line);
  if (printed.length > 0) expect(run.stdout).toBe(printed.join(""));
});
