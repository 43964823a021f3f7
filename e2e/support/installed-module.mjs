// The checks for an agent that `install` gives a module, beyond those that every agent gets.
import assert from "node:assert/strict";
import { existsSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { parseLines } from "./project.mjs";
import { scriptedApi, use } from "./scripted-api.mjs";
import { copyToolpact, POLICY, put, userMachine } from "./user-machine.mjs";

/** A scripted API whose model calls `bash` with each command in turn. */
export const apiCalling = (commands) =>
  scriptedApi(commands.map((command, index) => [use(`call${index}`, "bash", { command })]));

/** A machine on which a copy of toolpact, in `copy`, has been installed. */
export async function installedMachine(details, policy = POLICY) {
  const machine = userMachine(details);
  put(machine.policy, policy);
  machine.copy = join(machine.root, "Pat's toolpact");
  const bin = copyToolpact(machine.copy);
  const { status, stderr } = await machine.toolpact(["install", "--policy", "policy.json", "--log", machine.log], {
    bin,
  });
  assert.equal(status, 0, stderr);
  return machine;
}

/** The commands in a log, each with its decision. */
export const judgedIn = (log) =>
  parseLines(readFileSync(log, "utf8"))
    .filter(({ hook_event_name }) => hook_event_name === "PreToolUse")
    .map(({ tool_input, toolpact_decision }) => [tool_input.command, toolpact_decision?.behavior]);

/**
 * Takes what `checkInstalled` does. Here `run` also takes `env` and `byHand`, which loads this build as well, and gives
 * the API's requests. `nameGateway(machine, url)` makes the user's settings name that API.
 */
export function checkInstalledModule({ name, version, run, nameGateway, ...details }) {
  describe(`${name} ${version}, with the installed module`, () => {
    test("a toolpact that is gone blocks calls in the project, says what to do, and changes nothing outside", async () => {
      const machine = await installedMachine(details);
      renameSync(machine.copy, `${machine.copy} moved`);
      const requests = await run({ machine, cwd: machine.sub, commands: ["touch made"] });
      assert.match(JSON.stringify(requests.at(-1).messages.at(-1)), /toolpact install/);
      await run({ machine, cwd: machine.other, commands: ["touch made"] });
      assert.deepEqual(
        [machine.sub, machine.other].map((folder) => existsSync(join(folder, "made"))),
        [false, true],
      );
    });

    test("loaded by hand as well, it judges by both policies and logs each call once", async () => {
      const machine = await installedMachine(details);
      const second = join(machine.home, "second.json");
      put(second, { ...POLICY, rules: [{ decision: "deny", command: "mkdir *" }] });
      put(join(machine.sub, "kept"), "");
      const env = { TOOLPACT_POLICY: second, TOOLPACT_LOG: machine.log };
      await run({ machine, cwd: machine.sub, commands: ["rm kept", "mkdir new", "touch made"], env, byHand: true });
      assert.deepEqual(
        ["kept", "new", "made"].map((file) => existsSync(join(machine.sub, file))),
        [true, false, true],
      );
      assert.deepEqual(judgedIn(machine.log), [
        ["rm kept", "deny"],
        ["mkdir new", "deny"],
        ["touch made", undefined],
      ]);
    });

    test("doctor sends nothing to the gateway that the user's settings name, and leaves those as they are", async () => {
      const machine = await installedMachine(details);
      const gateway = await scriptedApi();
      const files = nameGateway(machine, gateway.url);
      const texts = () => files.map((file) => readFileSync(file, "utf8"));
      const before = texts();
      const { status, stdout, stderr } = await machine.toolpact(["doctor"], { cwd: machine.sub });
      assert.deepEqual([status, gateway.requests.length, texts()], [0, 0, before], stdout + stderr);
    });
  });
}
