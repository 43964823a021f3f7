import fc from "fast-check";
import { spawnSync } from "node:child_process";
import { createToolpact } from "../index";

const pack = {
  apiVersion: 1,
  kind: "mapping",
  name: "echo",
  host: "echo",
  shell: { tool: "bash", argument: "command" },
  tools: [
    { claude: "Say", host: "off", shell: { pipeline: [{ argv: ["printf", "%s", "<{{text}}>"] }, { argv: ["cat"] }] } },
    {
      claude: "Exit",
      host: "exit",
      shell: { pipeline: [{ argv: ["sh", "-c", "exit $0", "{{code}}"], ok: [1] }, { argv: ["cat"] }] },
    },
  ],
};
const mapping = createToolpact({ plugins: [pack] }).mapping("echo");
const run = (name, input) =>
  spawnSync("bash", ["--norc", "-c", mapping.toHost({ name, input }, { hostTools: ["bash"] }).calls[0].input.command], {
    encoding: "utf8",
  });

test("any value reaches the program as text", () => {
  const pieces = fc.constantFrom(
    "'",
    '"',
    "\\",
    "$(exit)",
    "`",
    "\n",
    " ",
    "*",
    "~",
    "!",
    "{a,b}",
    "{{text}}",
    "$&",
    ";",
    "#",
    "é",
    "a=",
  );
  fc.assert(
    fc.property(fc.string({ unit: pieces }), (text) => run("Say", { text }).stdout === `<${text}>`),
    { seed: 1, numRuns: 60 },
  );
});

test("only the listed exit codes are no error, even before a pipe", () => {
  expect([0, 1, 2].map((code) => run("Exit", { code }).status === 0)).toEqual([true, true, false]);
});

test.each(["pi", "opencode", "gemini-cli"])("on %s, an edit is never a write or a command", (host) => {
  const { tools, toHost, toHostName } = createToolpact().mapping(host);
  // A patch tool is a host's other way to edit, under the same guards.
  const hostTools = tools.map((tool) => tool.host).filter((name) => name !== "apply_patch");
  for (const input of [{ old_string: "" }, { old_string: "a", replace_all: true }, { old_string: "a" }]) {
    const call = { name: "Edit", input: { file_path: "/a", new_string: "b", ...input } };
    expect(toHost(call, { hostTools }).calls.filter(({ name }) => name !== toHostName("Edit"))).toEqual([]);
    expect(toHost(call, { hostTools: hostTools.filter((name) => name !== toHostName("Edit")) }).fidelity).toBe(
      "unsupported",
    );
  }
});

describe("on a shell that requires more than a command", () => {
  const read = { name: "Read", input: { file_path: "/a" } };
  const bash = { claude: "Bash", host: "run", args: { timeout: { to: "timeout_ms", default: 9000 } } };
  const onlyShell = { claude: "Read", host: "run", viaShell: true };
  function fallback(tools, set = undefined) {
    const needy = { ...pack, shell: { tool: "run", argument: "command", set }, tools };
    const { toHost } = createToolpact({ plugins: [needy] }).mapping("echo");
    return toHost(read, { hostTools: ["run"] });
  }
  const command = expect.stringContaining("cat -- /a");

  test.each([
    ["a default", bash],
    ["a route", { claude: "Bash", host: "run", toHost: [{ set: { timeout_ms: 9000 } }] }],
  ])("a fallback gets what Bash gets by %s", (_, entry) => {
    for (const host of ["run", "view"])
      expect(fallback([entry, { ...onlyShell, host }])).toEqual({
        fidelity: "exact",
        calls: [{ name: "run", input: { command, timeout_ms: 9000 } }],
        notes: [],
      });
  });

  test("its command is wrapped as Bash's is, with Bash's notes", () => {
    const args = { command: { to: "command", value: ["bash", "-c", "{{command}}"] } };
    expect(fallback([{ ...bash, args, toHost: [{ lossy: "No stderr." }] }, onlyShell])).toEqual({
      fidelity: "lossy",
      calls: [{ name: "run", input: { command: ["bash", "-c", command] } }],
      notes: ["No stderr."],
    });
  });

  test("the shell's set wins over Bash's value, and the tool's own route over both", () => {
    const timeoutOf = (tool) => fallback([bash, tool], { timeout_ms: 2 }).calls[0].input.timeout_ms;
    expect(timeoutOf(onlyShell)).toBe(2);
    expect(timeoutOf({ ...onlyShell, toHost: [{ set: { timeout_ms: 3 } }] })).toBe(3);
    expect(timeoutOf({ ...onlyShell, toHost: [{ when: { file_path: "/b" }, set: { timeout_ms: 3 } }] })).toBe(2);
    expect(timeoutOf({ ...onlyShell, host: "view", toHost: [{ set: { timeout_ms: 3 } }] })).toBe(2);
  });

  test.each(["lossy", "unsupported"])("a route makes the call %s", (fidelity) => {
    const tool = { ...onlyShell, toHost: [{ [fidelity]: "It differs." }] };
    expect(fallback([tool])).toMatchObject({ fidelity, notes: ["It differs."] });
  });

  test("a route can't replace the command", () => {
    expect(fallback([{ ...onlyShell, toHost: [{ set: { command: "true" } }] }])).toMatchObject({
      fidelity: "lossy",
      calls: [{ input: { command } }],
    });
  });
});
