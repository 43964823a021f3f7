// The check that each agent's own file makes of `install` and `doctor`, on the real program.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { before, describe, test } from "node:test";
import { BIN } from "./project.mjs";
import { copyToolpact, POLICY, put, userMachine } from "./user-machine.mjs";

export { addSettings, put, userMachine } from "./user-machine.mjs";

/** Ways of switching the guard off that work on any agent, and leave toolpact's entry in its settings. */
export const COMMON_WAYS = {
  "the project is missing from the list": {
    async apply(machine) {
      await machine.toolpact(["install", "--policy", machine.policy], { bin: machine.bin, cwd: machine.other });
      await machine.toolpact(["install", "--remove"], { bin: machine.bin });
    },
    cause: /not in the list of guarded projects/,
    fix: /toolpact install .*--policy/,
  },
  "toolpact has moved": {
    apply: ({ copy }) => renameSync(copy, `${copy} moved`),
    undo: ({ copy }) => renameSync(`${copy} moved`, copy),
    cause: /gone/,
    fix: /toolpact install .*--policy/,
  },
  "the policy is broken": {
    apply: ({ policy }) => put(policy, '{"apiVersion": 1, "kind": "policy", "rules": ['),
    cause: /policy\.json/,
    fix: /toolpact install .*--policy/,
  },
};

/** The content of each file below a folder, by its path there. */
export function filesIn(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map((entry) => join(entry.parentPath, entry.name));
  return new Map(paths.map((path) => [relative(folder, path), readFileSync(path, "latin1")]));
}

/**
 * Adds the tests for one agent. Besides what `userMachine` takes (`program`, `command`, `files`, `env`, and `args` for
 * each toolpact command), it takes:
 * - `name`, as the commands take it, and `version`, as `doctor` must show it.
 * - `run({ machine, cwd, commands })`: one headless run of `machine.program` in `machine.env`, whose model calls the
 *   shell with each command in turn.
 * - `prepare(machine)`: optional; it runs before `install`.
 * - `state`: matches the paths in the home that the program itself rewrites at each start. No setting or session may.
 * - `waysOff`: by title, `{ apply(machine), undo?(machine), cause, fix, env?, mends? }`. With `mends`, the fix is run,
 *   and the agent must then be guarded. The home is restored after each.
 */
export function checkInstalled({ name, version, run, prepare, state = /^$/, waysOff = COMMON_WAYS, ...details }) {
  describe(`${name} ${version}, after one install`, () => {
    let machine;
    const doctor = (env) => machine.toolpact(["doctor", "--json"], { cwd: machine.sub, env });

    /** Has the agent try to remove one file and make another. Gives whether each happened. */
    async function attempt(cwd) {
      put(join(cwd, "kept"), "");
      await run({ machine, cwd, commands: ["rm kept", "touch made"] });
      return { removed: !existsSync(join(cwd, "kept")), made: existsSync(join(cwd, "made")) };
    }

    async function restoringHome(work) {
      const backup = join(machine.root, "backup");
      cpSync(machine.home, backup, { recursive: true, verbatimSymlinks: true });
      try {
        await work();
      } finally {
        rmSync(machine.home, { recursive: true });
        renameSync(backup, machine.home);
      }
    }

    before(async () => {
      machine = userMachine(details);
      machine.copy = join(machine.root, "Pat's toolpact");
      machine.bin = copyToolpact(machine.copy);
      await prepare?.(machine);
      const words = ["install", "--policy", "policy.json", "--log", machine.log];
      const { status, stderr } = await machine.toolpact(words, { bin: machine.bin });
      assert.equal(status, 0, stderr);
    });

    test("from a subfolder, a denied call is stopped and a free one runs", async () => {
      assert.deepEqual(await attempt(machine.sub), { removed: false, made: true });
      assert.match(readFileSync(machine.log, "utf8"), /"rule":"remove"/);
    });

    test("another project is untouched", async () => {
      assert.deepEqual(await attempt(join(machine.other, "sub")), { removed: true, made: true });
    });

    test("doctor says guarded under a policy that denies all, and leaves no change, session or log line", () =>
      restoringHome(async () => {
        put(machine.policy, { ...POLICY, otherwise: { decision: "deny" } });
        const earlier = filesIn(machine.home);
        const { status, json, stdout, stderr } = await doctor();
        assert.deepEqual(
          [status, ...json.map(({ agent, guarded, version, policies }) => ({ agent, guarded, version, policies }))],
          [0, { agent: name, guarded: true, version, policies: [machine.policy] }],
          stdout + stderr,
        );
        const later = filesIn(machine.home);
        const paths = [...new Set([...earlier.keys(), ...later.keys()])];
        const changed = paths.filter((path) => earlier.get(path) !== later.get(path));
        assert.deepEqual(
          changed.filter((path) => !state.test(path)),
          [],
        );
        assert.deepEqual(
          readdirSync(machine.env.TMPDIR).filter((file) => file.startsWith("toolpact-doctor")),
          [],
        );
      }));

    for (const [title, { apply, undo, cause, fix, env, mends }] of Object.entries(waysOff))
      test(`doctor fails when ${title}`, () =>
        restoringHome(async () => {
          await apply?.(machine);
          const { status, json, stdout, stderr } = await doctor(env).finally(() => undo?.(machine));
          assert.deepEqual([status, ...json.map(({ guarded }) => guarded)], [1, false], stdout + stderr);
          assert.match(json[0].cause, cause);
          assert.match(json[0].fix, fix);
          if (!mends) return;
          const script = `toolpact() { "${process.execPath}" "${BIN}" "$@"; }; ${json[0].fix}`;
          execFileSync("/bin/sh", ["-c", script], { cwd: machine.sub, env: machine.env, stdio: "pipe" });
          assert.equal((await doctor()).json[0].guarded, true);
        }));
  });
}
