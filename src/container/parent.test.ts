import "reflect-metadata";
import { readdirSync, readFileSync } from "node:fs";
import { container, inject, injectable, injectAll } from "tsyringe";
import { CONTROL_POLICY, createToolpact, definePlugin, EVENT_DIALECT, GUARD, PAIRER, TOOL_MAPPING } from "../index";
import { builtInNames, builtInPack, builtInPlugin } from "./built-ins";
import { instanceOf } from "./instance-options";

const plugin = (providers) => ({ apiVersion: 1, name: "mine", ...providers });
const always = (behavior) => ({ decide: () => ({ behavior }) });
const parentWith = (token, provider) => container.createChildContainer().register(token, provider);
const decide = (options, tool_name = "Bash") => createToolpact(options).policy.decide({ tool_name, input: {} });

@injectable()
class AllowReads {
  constructor(@inject(CONTROL_POLICY) public inner) {}
  decide(request) {
    return request.tool_name === "Read" ? { behavior: "allow" } : this.inner.decide(request);
  }
}

describe("providers on the parent", () => {
  test("a deny beats a plugin's allow", () => {
    const parent = parentWith(CONTROL_POLICY, { useValue: always("deny") });
    const plugins = [plugin({ controlPolicies: [always("allow")] })];
    expect(decide({ parent, plugins })).toMatchObject({ behavior: "deny", rule: "parent" });
  });

  test("a deny counts on every container above, whatever those between hold", () => {
    const root = parentWith(CONTROL_POLICY, { useValue: always("deny") });
    const between = root.createChildContainer().register(CONTROL_POLICY, { useValue: always("allow") });
    const instance = createToolpact({ parent: between.createChildContainer() });
    expect(instance.policy.decide({ tool_name: "Bash", input: {} }).behavior).toBe("deny");
    expect(createToolpact({ parent: instance.container }).policies).toHaveLength(2);
  });

  test("the default policy steps aside for one", () => {
    const parent = parentWith(CONTROL_POLICY, { useValue: always("allow") });
    expect(decide({ parent }).behavior).toBe("allow");
    expect([{ parent }, {}].map((options) => instanceOf(options).policies.length)).toEqual([1, 0]);
  });

  test("they come after the defaults and before the plugins'", () => {
    const dialect = (name) => ({ name, recognises: () => false, toEvents: () => [] });
    const parent = parentWith(EVENT_DIALECT, { useValue: dialect("above") });
    const { dialects } = createToolpact({ parent, plugins: [plugin({ eventDialects: [dialect("own")] })] });
    const builtIn = createToolpact().dialects.map(({ name }) => name);
    expect(dialects.map(({ name }) => name)).toEqual([...builtIn, "above", "own"]);
  });

  test("a class there may ask for the defaults of any kind", () => {
    @injectable()
    class Wrapping {
      constructor(
        @inject(PAIRER) public inner,
        @injectAll(TOOL_MAPPING) public mappings,
      ) {}
      pair = (events) => this.inner.pair(events);
    }
    const { pairer } = createToolpact({ parent: parentWith(PAIRER, { useClass: Wrapping }) });
    expect(pairer.mappings[0].host).toBe("pi");
    expect(pairer.pair([{ hook_event_name: "PreToolUse", tool_use_id: "a" }])).toHaveLength(1);
  });

  test("another instance's container hands down its plugins, but not its defaults", () => {
    const allowing = [plugin({ controlPolicies: [always("allow")] })];
    expect(decide({ parent: createToolpact().container, plugins: allowing }).behavior).toBe("allow");
    expect(decide({ parent: createToolpact({ plugins: allowing }).container }).rule).toBe("mine");
  });

  test("one of the wrong shape is refused", () => {
    expect(() => createToolpact({ parent: parentWith(CONTROL_POLICY, { useValue: {} }) })).toThrow(
      "parent: /toolpact.ControlPolicy/0/decide: must be a function",
    );
  });
});

test.each([
  ["a plugin", { plugins: [plugin({ controlPolicies: [AllowReads] })] }],
  ["the parent", { parent: parentWith(CONTROL_POLICY, { useClass: AllowReads }) }],
])("the first policy class of %s wraps the default", (_, options) => {
  expect(decide(options, "Read").behavior).toBe("allow");
  expect(decide(options)).toEqual(decide({}));
});

describe("a service", () => {
  const policies = [always("deny"), always("allow")];
  const { container: own } = createToolpact({ plugins: [plugin({ controlPolicies: policies })] });

  @injectable()
  class Service {
    constructor(
      @injectAll(CONTROL_POLICY) public each,
      @inject(CONTROL_POLICY) public policy,
      @inject(GUARD) public guard,
    ) {}
  }

  test.each([
    ["the instance's container", own],
    ["a child of it", own.createChildContainer()],
  ])("of %s gets every policy as one, and a guard", async (_, scope) => {
    const { policy, guard, each } = scope.resolve(Service);
    expect(policy.decide({ tool_name: "Bash", input: {} })).toMatchObject({ behavior: "deny", rule: "mine#1" });
    expect(await guard.judge({ name: "Bash", input: {} })).toMatchObject({ behavior: "deny", rule: "mine#1" });
    expect(each).toHaveLength(2);
  });

  test("that asks for all gets each", () => expect(own.resolve(Service).each).toEqual(policies));
});

test("an instance is not taken together with plugins that it would ignore", () => {
  expect(() => instanceOf({ toolpact: createToolpact(), plugins: [plugin({})] })).toThrow("already composed");
});

test.each([
  ["eventDialects", { recognises() {}, toEvents() {} }],
  ["historyFormats", { recognises() {}, read() {}, write() {} }],
])("%s need names", (field, provider) => {
  expect(() => definePlugin(plugin({ [field]: [provider] }))).toThrow(`mine: /${field}/0/name: must be`);
});

test("each file of plugins/ is a built-in pack, and meets its schema", () => {
  const files = readdirSync("plugins").filter((file) => file.endsWith(".json"));
  expect(
    builtInNames()
      .map((name) => `${name}.json`)
      .sort(),
  ).toEqual(files.sort());
  for (const name of builtInNames()) {
    expect(builtInPack(name)).toEqual(JSON.parse(readFileSync(`plugins/${name}.json`, "utf8")));
    expect(builtInPlugin(name).name).toBe(name);
  }
});
