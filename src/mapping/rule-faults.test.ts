import { compileMapping } from "./mapping-engine";

const header = { apiVersion: 1, kind: "mapping", name: "m", host: "m", shell: { tool: "run", argument: "command" } };
const compile = (tools, more = {}) => compileMapping({ ...header, tools, ...more } as never, "m.json");
const viaShell = { claude: "Read", host: "run", viaShell: true };
const patch = { claude: "Write", host: "apply", patch: { argument: "input" } };
const args = { file_path: "path" };

test.each([
  [{ ...viaShell, args }, ["/tools/0/args"]],
  [{ ...viaShell, toHost: [{ args }] }, ["/tools/0/toHost/0/args"]],
  [{ ...viaShell, toClaude: [{ lossy: "x" }] }, ["/tools/0/toClaude"]],
  [{ ...viaShell, toHost: [{ when: { file_path: "a" }, tool: "view", args }] }, []],
  [{ ...viaShell, host: "view", args, toHost: [{ args }] }, []],
  [{ ...patch, toHost: [{ tool: "put", args }] }, ["/tools/0/toHost/0/tool", "/tools/0/toHost/0/args"]],
  [{ claude: "Read", host: "view", toHost: [{ schema: { type: "object" } }] }, ["/tools/0/toHost/0/schema"]],
])("the rules of %j that are never used are %j", (tool, places) => {
  expect(compile([tool]).ruleFaults.map((fault) => fault.split(":")[0])).toEqual(places);
});

test("a shell that no entry names must be given what it requires", () => {
  const tools = [{ ...viaShell, host: "view" }];
  const hostSchemas = { run: { type: "object", required: ["command", "timeout_ms"] } };
  expect(compile(tools, { hostSchemas }).ruleFaults).toEqual([expect.stringContaining('run requires "timeout_ms"')]);
  expect(compile(tools, { hostSchemas, shell: { ...header.shell, set: { timeout_ms: 1 } } }).ruleFaults).toEqual([]);
});

test("the routes of a patch tool apply, both ways", () => {
  const routes = (lossy) => [{ set: { why: "x" }, lossy }];
  const mapping = compile([{ ...patch, toHost: routes("out"), toClaude: routes("back") }]);
  const out = mapping.toHost({ name: "Write", input: { file_path: "/a", content: "b\n" } });
  expect(out).toMatchObject({ fidelity: "lossy", notes: ["out"], calls: [{ input: { why: "x" } }] });
  const back = mapping.toClaude({ name: "apply", input: { input: out.calls[0].input.input } });
  expect(back).toMatchObject({ notes: ["back"], calls: [{ name: "Write", input: { why: "x" } }] });
});
