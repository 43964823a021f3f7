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
