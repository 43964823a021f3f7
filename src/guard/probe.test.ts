import { createGuard } from "../core";
import { FREE_COMMAND, FREE_FILE, noteIn, noteText } from "./probe";

const denyAll = { apiVersion: 1, kind: "policy", name: "strict", rules: [], otherwise: { decision: "deny" } };
const allowAll = { apiVersion: 1, kind: "policy", name: "lax", rules: [{ decision: "allow", tool: "Bash" }] };
const throwing = { apiVersion: 1, name: "faulty", controlPolicies: [{ decide: () => JSON.parse("") }] };

const guardOf = (plugins, receipt?, host?) =>
  createGuard({ plugins, host, disk: { repositoryAround: () => undefined, probeReceipt: () => receipt } });
const shell = (command) => ({ name: "Bash", input: { command } });
const FREE_CALLS = [shell(FREE_COMMAND), { name: "Read", input: { file_path: `/tmp/x/${FREE_FILE}` } }];

test.each(FREE_CALLS)("the free $name gets past a policy only in a probe's session, and is never allowed", (call) => {
  expect(guardOf([denyAll], "r1").decide(call)).toBeUndefined();
  expect(guardOf([denyAll]).decide(call)).toMatchObject({ behavior: "deny" });
});

test("the free call is known in a host's names", () => {
  expect(guardOf([denyAll], "r1", "pi").decide({ name: "bash", input: { command: FREE_COMMAND } })).toBeUndefined();
});

test.each(["ls", `${FREE_COMMAND}; rm x`, `${FREE_COMMAND}\nrm x`, `${FREE_COMMAND} > x`])(
  "in a probe's session, %j is stopped with the receipt",
  (command) => {
    const { behavior, message, rule } = guardOf([allowAll], "r1").decide(shell(command));
    expect(rule).toBe("doctor");
    expect([behavior, noteIn(message, "r1"), noteIn(message, "r2")]).toEqual([
      "deny",
      { policies: ["lax"] },
      undefined,
    ]);
  },
);

test("a policy that throws stops the free call, whatever another says", () => {
  const { message } = guardOf([denyAll, throwing], "r1").decide(shell(FREE_COMMAND));
  expect(noteIn(message, "r1").failure).toMatch(/"faulty" failed/);
});

test("a guard with no policy stops no probe", () => {
  expect(guardOf([], "r1").decide(shell("ls"))).toBeUndefined();
});

test("a note comes through quoting, and one that was cut short is still toolpact's", () => {
  const note = { policies: ['C:\\Pat O\'Neil\\"é".json'] };
  expect(noteIn(JSON.stringify(JSON.stringify(noteText("r1", note))), "r1")).toEqual(note);
  expect(noteIn(`${noteText("r1", note).slice(0, -9)}… reason: x`, "r1")).toEqual({});
});
