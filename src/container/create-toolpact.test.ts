import "reflect-metadata";
import { container, inject, injectable, injectAll } from "tsyringe";
import { createToolpact, definePlugin, InputError, loadPlugin, PAIRER, TOOL_MAPPING } from "../index";
import { builtInPack } from "./built-ins";

const plugin = (name, providers) => ({ apiVersion: 1, name, ...providers });
const mappingPack = (tools) => ({ apiVersion: 1, kind: "mapping", name: "extra", host: "pi", tools });
const events = [{ hook_event_name: "PreToolUse", tool_use_id: "a", tool_name: "Read" }];

describe("composition", () => {
  test("a plugin adds one tool to a host, and wins another", () => {
    const tools = [
      { claude: "WebFetch", host: "fetch" },
      { claude: "Glob", host: "fd" },
    ];
    const pi = createToolpact({ plugins: [mappingPack(tools)] }).mapping("pi");
    expect(["Read", "Glob", "WebFetch", "constructor"].map(pi.toHostName)).toEqual([
      "read",
      "fd",
      "fetch",
      "constructor",
    ]);
    expect(pi.toClaude({ name: "fetch", input: { url: "u" } }).calls).toEqual([
      { name: "WebFetch", input: { url: "u" } },
    ]);
    expect(pi.tools.filter(({ oneWay }) => oneWay !== "toClaude")).toHaveLength(7);
  });

  test("an unknown host is named", () => {
    expect(() => createToolpact().mapping("Pi")).toThrow('Pi: no plugin maps this host. Did you mean "pi"?');
  });

  test("the default policy holds only while no plugin gives one", () => {
    const request = { tool_name: "Bash", input: {} };
    expect(createToolpact({ plugins: [mappingPack([])] }).policy.decide(request).behavior).toBe("deny");
    expect(
      createToolpact({ plugins: [plugin("quiet", { controlPolicies: [{ decide() {} }] })] }).policy.decide(request),
    ).toBeUndefined();
  });

  test("the later Pairer and Reorderer win", async () => {
    const pairer = { pair: () => [] };
    const display = await loadPlugin("cli-display");
    const instance = createToolpact({
      plugins: [await loadPlugin("hook-events"), plugin("mine", { pairer }), display],
    });
    expect(instance.pairer).toBe(pairer);
    expect(instance.reorderer).toBe(display.reorderer);
  });

  test("changing a pack changes behaviour", () => {
    const pack = { ...builtInPack("hook-events"), starts: ["BeforeTool"] };
    const { pairer } = createToolpact({ plugins: [pack] });
    expect(pairer.pair(events)).toEqual([]);
    expect(pairer.pair([{ ...events[0], hook_event_name: "BeforeTool" }])).toHaveLength(1);
  });
});

describe("classes", () => {
  @injectable()
  class Prefix {
    constructor(@inject("prefix") public text: string) {}
  }

  @injectable()
  class Renaming {
    constructor(
      @inject(PAIRER) public inner,
      public prefix: Prefix,
      @injectAll(TOOL_MAPPING) public mappings,
    ) {}
    pair(feed) {
      return this.inner.pair(feed).map((pair) => ({ ...pair, tool_name: this.prefix.text + this.mappings[0].host }));
    }
  }

  const parent = container.createChildContainer().registerInstance("prefix", "on ");
  const create = () => createToolpact({ parent, plugins: [plugin("renaming", { pairer: Renaming })] });

  test("a class gets what it asks for, and the Pairer that it replaces", () => {
    expect(create().pairer.pair(events)[0].tool_name).toBe("on pi");
  });

  test("two instances share nothing", () => {
    const [one, two] = [create(), create()];
    expect(one.pairer).toBe(one.container.resolve(PAIRER));
    expect(one.pairer).not.toBe(two.pairer);
    expect(one.pairer.inner).not.toBe(two.pairer.inner);
    expect(container.isRegistered(PAIRER, true)).toBe(false);
  });

  test("a class that another copy of tsyringe decorated is built too", () => {
    class Foreign {
      constructor(public inner) {}
      pair = (feed) => this.inner.pair(feed);
    }
    jest.isolateModules(() => {
      const other = require("tsyringe");
      other.inject(PAIRER)(Foreign, undefined, 0);
      other.injectable()(Foreign);
    });
    expect(createToolpact({ plugins: [plugin("foreign", { pairer: Foreign })] }).pairer.pair(events)).toHaveLength(1);
  });

  test("a class that can't be built, or lacks its method, names its plugin", () => {
    expect(() => createToolpact({ plugins: [plugin("renaming", { pairer: Renaming })] })).toThrow(
      /^renaming: \/pairer: .*"prefix"/s,
    );
    expect(() => createToolpact({ plugins: [plugin("bare", { pairer: class {} })] })).toThrow(
      "bare: /pairer/pair: must be a function",
    );
  });
});

test.each([
  [null, "plugin: a plugin must be an object, not null"],
  [{ name: "p" }, "p: /apiVersion: must be the number 1"],
  [{ apiVersion: 1 }, "plugin: /name: must be a string"],
  [plugin("p", { toolMapping: [] }), 'p: /toolMapping: a plugin has no such field. Did you mean "toolMappings"?'],
  [plugin("p", { controlPolicies: { decide() {} } }), "p: /controlPolicies: must be an array"],
  [plugin("p", { controlPolicies: [{}] }), "p: /controlPolicies/0/decide: must be a function"],
  [
    plugin("p", { toolMappings: [{ host: "h", tools: [{ claude: "A" }], toHost() {}, toClaude() {} }] }),
    "p: /toolMappings/0/tools/0/host:",
  ],
  [plugin("p", { kind: "maping" }), 'p: /kind: unknown kind "maping". Did you mean "mapping"?'],
  [
    mappingPack([{ claude: "A", host: "a", args: { timeout: { to: "t", devide: 1000 } } }]),
    'extra: /tools/0/args/timeout: unknown operation "devide". Did you mean "divide"?',
  ],
  [
    mappingPack([{ claude: "A", host: "a", args: { x: [{ to: "x", replace: ["(", ""] }] } }]),
    "extra: /tools/0/args/x/0: Invalid regular expression",
  ],
  [
    mappingPack([{ claude: "A", host: "a", args: { x: {} } }]),
    "extra: /tools/0/args/x: the rule would drop the argument in silence",
  ],
  [mappingPack([{ claude: "A", hots: "a" }]), 'extra: /tools/0: unknown property "hots". Did you mean "host"?'],
  [
    { ...builtInPack("lossless"), orphans: "drop" },
    'lossless: /orphans: unknown value "drop". Use one of: keep, hide.',
  ],
  [{ ...builtInPack("lossless"), slots: [] }, 'lossless: /slots: one slot must take "call"'],
])("bad plugin %# gets an error with its place", (bad, message) => {
  expect(() => definePlugin(bad)).toThrow(message);
  expect(() => definePlugin(bad)).toThrow(InputError);
});
