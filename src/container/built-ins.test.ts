import { compileSchema, type Validator } from "../json/schema";
import type { PolicyPack } from "../policy/policy-pack";
import { builtInPack, builtInPlugin } from "./built-ins";
import { createToolpact } from "../guard/create-toolpact";
import { TOOL_MAPPING } from "./tokens";

test.each(["pi", "opencode", "gemini-cli", "codex", "copilot-cli"])(
  "the default mapping of %s is that of its checked pack",
  (host) => {
    const checked = createToolpact({ plugins: [builtInPlugin(host)] }).mapping(host);
    const byDefault = createToolpact().mapping(host);
    const call = { name: "Bash", input: { command: "ls" } };
    expect(byDefault.tools).toEqual(checked.tools);
    expect(byDefault.toHost(call)).toEqual(checked.toHost(call));
  },
);

test("a mapping that is registered on an instance's container joins the built-in one of its host", () => {
  const toolpact = createToolpact();
  const added = { ...createToolpact().mapping("pi"), tools: [{ claude: "Skill", host: "skill" }] };
  toolpact.container.register(TOOL_MAPPING, { useValue: added });
  expect(["Skill", "Read"].map(toolpact.mapping("pi").toHostName)).toEqual(["skill", "read"]);
});

test("each schema of guardrails is compiled by the build, and judges as it would if a user had written it", () => {
  const precompiled = require("#validators/rule-inputs") as Map<string, Validator>;
  const { rules } = builtInPack("guardrails") as PolicyPack;
  const commands = rules.flatMap(({ examples }) => [...(examples?.match ?? []), ...(examples?.notMatch ?? [])]);
  const inputs = [{}, ...commands.map((command) => ({ command }))];
  const schemas = rules.flatMap(({ input }) => input ?? []);
  expect([...precompiled.keys()]).toEqual(schemas.map((schema) => JSON.stringify(schema)));
  for (const schema of schemas) {
    const [built, compiled] = [precompiled.get(JSON.stringify(schema))!, compileSchema(schema, true)];
    expect(inputs.map((input) => built(input))).toEqual(inputs.map((input) => compiled(input)));
  }
});
