import { parse } from "jsonc-parser";
import { planHooks } from "./hook-file";
import { gateCommand } from "./shell-gate";
import { TomlTables } from "./toml-tables";

const SPEC = { at: ["hooks"] };
const ENTRY = { hooks: [{ command: gateCommand("/c/toolpact/projects.json", "a", "judge", undefined) }] };
const WANTED = new Map([
  ["Pre", ENTRY],
  ["Post", ENTRY],
]);

function planned(text, wanted, before = {}) {
  const file = { path: "settings.json", before: text, after: text };
  planHooks(file, SPEC, wanted, before);
  return file.after;
}

test.each([
  undefined,
  "",
  " \n",
  "// nothing yet",
  "{}",
  "{ }\n",
  "{\n  // nothing yet\n}\n",
  '{"a":1.0,"b":12345678901234567890}',
  '{\r\n\t"a": 1 // one\r\n}\r\n',
  '{\n    "a": [1,2], /* last */\n}',
  '{ "hooks": {} }',
  '{ "hooks": { "Pre": [ /* none */ ], "Other": [] }, "z": "// }" }',
  '{"hooks":{"Pre":[{"hooks":[{"command":"mine"}]}, // mine\n],"enabled":true}}',
])("hooks go into %j once, and come out without a trace", (text) => {
  const before = {};
  const installed = planned(text, WANTED, before);
  const errors = [];
  const { hooks } = parse(installed, errors, { allowTrailingComma: true });
  expect([errors, hooks.Pre.at(-1), hooks.Post]).toEqual([[], ENTRY, [ENTRY]]);
  if (text?.includes("\r\n")) expect(installed).not.toMatch(/[^\r]\n/);
  expect(planned(installed, WANTED, before)).toBe(installed);
  expect(planned(installed, new Map(), before)).toBe(text);
});

test("what the user has added since stays, even inside toolpact's entry", () => {
  const before = {};
  const settings = JSON.parse(planned(undefined, WANTED, before));
  settings.hooks.Pre[0].hooks.push({ command: "beside" });
  settings.hooks.Pre.push({ hooks: [{ command: "after" }] });
  expect(JSON.parse(planned(JSON.stringify({ ...settings, model: "m" }), new Map(), before))).toEqual({
    hooks: { Pre: [{ hooks: [{ command: "beside" }] }, { hooks: [{ command: "after" }] }] },
    model: "m",
  });
});

test("an entry that was narrowed or doubled is mended", () => {
  const text = JSON.stringify({ hooks: { Pre: [ENTRY, { ...ENTRY, matcher: "Bash" }] } });
  expect(JSON.parse(planned(text, WANTED)).hooks.Pre).toEqual([ENTRY]);
});

test.each([
  ['{\n  "a": 1\n  "b": 2\n}', "settings.json:3:3: not JSON: comma expected"],
  ["[]", "its top level: must be an object"],
  ['{"hooks": []}', "/hooks: must be an object"],
  ['{"hooks": {"Pre": {}}}', "/hooks/Pre: must be an array"],
  ['{"hooks": {}, "hooks": {}}', "/hooks: this key stands twice"],
  ["[".repeat(100_000), "settings.json: "],
])("refusal %#: the place and the cause are named", (text, message) => {
  expect(() => planned(text, WANTED)).toThrow(message);
});

test.each(["", "a = 1", "a = 1 # one\r\n", '[hooks.state]\nk.h = "x"\n\n# end\n', 'hooks.state.k.h = "x"\n'])(
  "tables go into the TOML %j, and come out without a trace",
  (text) => {
    const tables = new TomlTables(text, "config.toml", ["hooks", "state"]);
    const keys = ['/Pat\'s "home"/a.json:0', "b"];
    for (const key of keys) tables.add(key, "hash", "1");
    expect(tables.values()).toMatchObject({ [keys[0]]: { hash: "1" }, b: { hash: "1" } });
    for (const key of keys.reverse()) tables.remove(key);
    expect(tables.text).toBe(text);
  },
);

test("a TOML table that can't be added to is refused", () => {
  const tables = new TomlTables("hooks = { state = {} }\n", "config.toml", ["hooks", "state"]);
  expect(() => tables.add("k", "hash", "1")).toThrow(/config.toml.*write hooks.state as a \[table\]/);
});
