import { spawnSync } from "node:child_process";
import { scratch } from "../../test/run-cli";
import { createToolpact } from "../index";

const text = { type: "string" };
const mappingOf = (tools, more) =>
  createToolpact({ plugins: [{ apiVersion: 1, kind: "mapping", name: "h", host: "h", tools, ...more }] }).mapping("h");
const call = (name, input) => ({ name, input });

test("Claude's schema and cosmetic arguments are built in", () => {
  const hostSchemas = { run: { properties: { cmd: text } } };
  const mapping = mappingOf([{ claude: "Bash", host: "run", args: { command: "cmd" } }], { hostSchemas });
  expect(mapping.toHost(call("Bash", { command: "ls", description: "List" }))).toEqual({
    fidelity: "exact",
    calls: [call("run", { cmd: "ls" })],
    notes: [],
  });
  expect(mapping.toHost(call("Bash", { command: "ls", timeout: 5 })).notes).toEqual([
    expect.stringMatching(/^timeout/),
  ]);
});

test("two tools share a host tool, and the arguments decide the way back", () => {
  const mapping = mappingOf([
    { claude: "Edit", host: "put", backWhen: { old: { not: null } }, args: { old_string: "old", new_string: "text" } },
    { claude: "Write", host: "put", sharesHost: true, args: { content: "text" } },
  ]);
  expect(
    [{ old: "a", text: "b" }, { text: "b" }].flatMap((input) => mapping.toClaude(call("put", input)).calls),
  ).toEqual([call("Edit", { old_string: "a", new_string: "b" }), call("Write", { content: "b" })]);
});

test("a one-way tool maps back beside the tool that goes out, and a tool with no twin is unsupported", () => {
  const many = [{ args: { paths: { to: "file_path", eachItem: true, absolute: "claude" } } }];
  const mapping = mappingOf(
    [
      { claude: "Read", host: "open", args: { file_path: "path" } },
      { claude: "Read", host: "open_all", oneWay: "toClaude", toClaude: many },
    ],
    { hostOnly: { type: "It types into a process." } },
  );
  expect(mapping.toHostName("Read")).toBe("open");
  expect(mapping.toClaude(call("open_all", { paths: ["a", "/b"] }), { cwd: "/r" }).calls).toEqual([
    call("Read", { file_path: "/r/a" }),
    call("Read", { file_path: "/b" }),
  ]);
  expect(mapping.toClaude(call("type", {}))).toMatchObject({ notes: ["type: It types into a process."], calls: [] });
});

test("a tool that only the shell can do needs no list of tools, and its path stays text", () => {
  const mapping = mappingOf(
    [
      { claude: "Bash", host: "run", args: { command: "cmd" } },
      { claude: "Read", host: "run", viaShell: true },
    ],
    { shell: { tool: "run", argument: "cmd" } },
  );
  const file_path = "-it's $(x).txt";
  const [{ input }] = mapping.toHost(call("Read", { file_path, offset: 2, limit: 1 })).calls;
  const cwd = scratch({ [file_path]: "a\nb\nc\n" });
  expect(spawnSync("bash", ["-c", String(input.cmd)], { cwd, encoding: "utf8" }).stdout).toBe("2\tb\n");
  expect(mapping.toClaude(call("run", { cmd: "ls" })).calls[0].name).toBe("Bash");
  expect(mapping.toHost(call("Read", { file_path }), { hostTools: [] }).fidelity).toBe("unsupported");
});

test("placeholders are filled inside lists, and quoted when asked", () => {
  const mapping = mappingOf([
    {
      claude: "Bash",
      host: "run",
      args: { command: { to: "argv", value: ["sh", "-c", "{{command}}", "{{timeout}}", "{{absent}}"] } },
      toClaude: [{ args: { argv: { to: "command", value: "{{argv|shell}}" } } }],
    },
  ]);
  expect(mapping.toHost(call("Bash", { command: "{{x}}", timeout: 5 })).calls[0].input.argv).toEqual([
    "sh",
    "-c",
    "{{x}}",
    5,
  ]);
  expect(mapping.toClaude(call("run", { argv: ["echo", "a; b"] })).calls[0].input).toEqual({ command: "echo 'a; b'" });
});

test("one of Claude's tools that the host lacks is unsupported", () => {
  const fidelity = (name, hostTools) => createToolpact().mapping("pi").toHost(call(name, {}), { hostTools }).fidelity;
  expect(fidelity("WebFetch", ["read"])).toBe("unsupported");
  expect([fidelity("WebFetch", ["WebFetch"]), fidelity("Frob", ["read"])]).toEqual(["exact", "exact"]);
});

test.each([
  [{ dryRun: true }, "unsupported"],
  [{ rehearse: true }, "unsupported"],
  [{ dryRun: false }, "lossy"],
])("on the way back, %j with no rule is %s", (flags, fidelity) => {
  const host = { properties: { text, dryRun: { type: "boolean" }, rehearse: { type: "boolean" } } };
  const mapping = mappingOf([{ claude: "Write", host: "put", schemas: { host }, args: { content: "text" } }]);
  expect(mapping.toClaude(call("put", { text: "a", ...flags })).fidelity).toBe(fidelity);
});

test("a null that only one side takes is left out on the other", () => {
  const host = { properties: { path: text, lines: { type: ["integer", "null"] } } };
  const mapping = mappingOf([
    { claude: "Read", host: "open", schemas: { host }, args: { file_path: "path", limit: "lines" } },
  ]);
  expect(mapping.toClaude(call("open", { path: "/a", lines: null })).calls).toEqual([
    call("Read", { file_path: "/a" }),
  ]);
});
