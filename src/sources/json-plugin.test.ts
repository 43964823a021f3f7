import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadPlugin } from "./load-plugin";

const folder = mkdtempSync(join(tmpdir(), "toolpact-keys-"));
afterAll(() => rmSync(folder, { recursive: true }));

function load(text) {
  writeFileSync(join(folder, "p.json"), text);
  return loadPlugin("./p.json", folder);
}
const packWith = (rules) => `{"apiVersion": 1, "kind": "policy", "name": "p",\n${rules}}`;

test.each([
  ["deny", '{"permissions": {"deny": ["Bash(rm *)"],\n"deny": []}}'],
  ["deny", '{"permissions": {"deny": ["Bash(echo \\"a:\\\\)"],\n"d\\u0065ny": []}}'],
  ["permissions", '{"permissions": {"deny": ["Bash"]},\n"permissions": {}}'],
  ["rules", packWith('"rules": [{"decision": "deny", "tool": "*"}], "rules": []')],
  ["command", packWith('"rules": [{"decision": "deny", "command": "a", "command": "b"}]')],
  ["const", packWith('"rules": [{"decision": "deny", "input": {"properties": {"a": {"const": 1, "const": 2}}}}]')],
])("a repeated %s is refused, with both places", async (key, text) => {
  await expect(load(text)).rejects.toThrow(
    new RegExp(
      `p.json: line 2, column \\d+: the key "${key}" is repeated, so its value at line \\d, column \\d+ would`,
    ),
  );
});

test.each([
  '{"permissions": {"deny": ["Bash"], "deny": ["Bash"]}}',
  '{"env": {"A": "1", "A": "2"}, "permissions": {"deny": ["Bash"]}}',
  packWith('"rules": [{"decision": "deny", "tool": "Bash", "tool": "Bash"}, {"decision": "ask", "tool": "Read"}]'),
])("%s loses no rule, and loads", async (text) => {
  const [policy] = (await load(text)).controlPolicies;
  expect(policy.decide({ tool_name: "Bash", input: { command: "ls" } })).toMatchObject({ behavior: "deny" });
});
