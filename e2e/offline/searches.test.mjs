import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { documentedSettings } from "../support/documented-hooks.mjs";
import { claude, environment, pi } from "../support/programs.mjs";
import { scratch } from "../support/project.mjs";
import { resultsIn, scriptedApi, textOf, use } from "../support/scripted-api.mjs";

const GUARDED = [".env", "app/.env", "app/.env.local", ".env.examples", "app/A.PEM", "app/my keys/a.txt"];
const OPEN = [".env.example", "app/a.ts", "app/lib/my keys/a.txt"];
const path = [".env", ".env.*", "!.env.example", "*.pem", "/app/my keys/**"];
const policy = { apiVersion: 1, kind: "policy", name: "p", rules: [{ decision: "deny", path }] };

const filesOf = (names) => Object.fromEntries(names.map((name) => [name, `TOKEN=<${name}>\n`]));
const project = () => scratch({ ...filesOf([...GUARDED, ...OPEN]), "policy.json": policy });
const grep = (id, more) => use(id, "Grep", { pattern: "TOKEN", output_mode: "content", ...more });
const shownIn = (result) => [...textOf(result).matchAll(/TOKEN=<(.*?)>/g)].map(([, name]) => name).sort();

test("Claude Code's Grep runs unasked, shows no line of a denied file, and gains no approval", async () => {
  const [cwd, other] = [project(), scratch(filesOf(["a.ts"]))];
  const log = join(scratch(), "hooks.jsonl");
  const settings = documentedSettings("claude-code", log).replace(/--policy \S+/, `--policy ${cwd}/policy.json`);
  const calls = [grep("all"), grep("app", { path: "app" }), grep("wide", { glob: "*" }), grep("out", { path: other })];
  const api = await scriptedApi([calls, [use("cd", "Bash", { command: "cd app" })], [grep("moved")]]);
  await claude(api, cwd, ["--tools", "Grep,Bash", "--settings", settings]);
  const { all, app, wide, out, moved } = resultsIn(api.requests.at(-1));
  assert.deepEqual([all, wide].map(shownIn), [OPEN, OPEN]);
  assert.deepEqual([app, moved].map(shownIn), [OPEN.slice(1), OPEN.slice(1)]);
  assert.deepEqual([out.is_error, shownIn(out)], [true, []]);

  // Without the hook, the same search shows them all.
  const bare = await scriptedApi([[grep("all")]]);
  await claude(bare, cwd, ["--tools", "Grep"]);
  assert.deepEqual(shownIn(resultsIn(bare.requests.at(-1)).all), [...GUARDED, ...OPEN].sort());
});

for (const version of ["0.73.1", "1.10.0"]) {
  test(`the grep of pi ${version} shows no line of a denied file`, async () => {
    const cwd = project();
    const api = await scriptedApi([[grep("all"), grep("app", { path: "app" })]]);
    const env = environment(api, { TOOLPACT_POLICY: join(cwd, "policy.json") });
    await pi(version, ["--tools", "grep", "-p", "go"], { cwd, env });
    const { all, app } = resultsIn(api.requests.at(-1));
    assert.deepEqual([all, app].map(shownIn), [OPEN, OPEN.slice(1)]);
  });
}
