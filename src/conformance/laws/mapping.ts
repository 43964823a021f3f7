import fc from "fast-check";
import { MCP_PREFIX, MCP_SEPARATOR } from "../../conversation/mcp-name";
import { isRecord, own } from "../../json/record";
import { shown } from "../../json/schema";
import { CLAUDE_TOOL_NAMES, claudeTool } from "../../conversation/claude-tools";
import type { MappedTool, ToolCall } from "../../mapping/tool-mapping";
import { CaseSkipped } from "../case";
import { expectSame, expectThat } from "../expect";
import type { Declared } from "../harness/protocol";
import { anyValue, purityLaw } from "./any-provider";
import { fromSchema } from "./from-schema";
import { law, lawOver, type Law } from "./law";
import { argumentLaws } from "./mapping-arguments";
import { contextLaws } from "./mapping-context";
import { fallbackLaws } from "./mapping-fallback";
import { lineLaws } from "./mapping-lines";
import { declaredNameLaws } from "./mapping-names";
import { resultLaw, resultTextLaw } from "./mapping-results";
import { textLaws } from "./mapping-text";
import { valueLaw } from "./mapping-values";
import { passedThrough, wayBackLaws } from "./mapping-way-back";
import { goes, ToolSide, type MappingUnderTest, type Sample } from "./tool-side";
import { translate } from "./translate";

const DIRECTIONS = ["toHost", "toClaude"] as const;
const anyInput = fc.dictionary(fc.constantFrom("file_path", "path", "timeout", "command", "other"), anyValue, {
  maxKeys: 3,
});

/** The laws of a ToolMapping, made from its own tools, their schemas and its examples. */
export function mappingLaws(provider: Declared): Law[] {
  const { profiles, resultToClaude } = provider;
  const mapping = underTest(provider);
  const { tools } = mapping;
  const sides = tools.flatMap((tool) =>
    DIRECTIONS.filter((direction) => goes(tool, direction)).map((direction) => new ToolSide(tool, direction, mapping)),
  );
  const listed = tools.flatMap(({ claude, host, aliases = [] }) => [claude, host, ...aliases]);
  const near = listed.flatMap((name) => [name.toUpperCase(), name.toLowerCase(), `${name}2`, `my${name}`]);
  const mayBeMcp = (name: string) => profiles?.includes("mcp-names") && /[_.-]/.test(name);
  const unlisted = ["Other", "hasOwnProperty", "mcp__a__b", ...near].filter(
    (name) => !listed.includes(name) && !mayBeMcp(name),
  );
  const unknownCall = fc.record({ name: fc.constantFrom(...unlisted), input: anyInput });
  const requests = () => [
    fc.record({ op: fc.constantFrom(...DIRECTIONS), input: fc.record({ call: unknownCall }) }),
    ...sides.map((side) => fc.record({ op: fc.constant(side.direction), input: side.samples("any") })),
  ];

  const claudeSamples = () =>
    fc.oneof(
      fc.record({ call: fc.record({ name: fc.constantFrom("Other", ...CLAUDE_TOOL_NAMES), input: anyInput }) }),
      ...sides.filter(({ direction }) => direction === "toHost").map((side) => side.samples("any")),
    );
  // A host's own name for a tool that the mapping refuses is often Claude's name for one, in lower case.
  const mayBeHostOnly = (name: string) => tools.some(({ claude }) => claude.toLowerCase() === name);

  return [
    purityLaw("mapping", () => fc.oneof(...requests())),
    law({
      id: "law/mapping/unknown-tool",
      description: "an unknown tool passes through, even if its name is near a known one",
      requirements: ["MAP-2"],
      inputs: () => fc.record({ direction: fc.constantFrom(...DIRECTIONS), call: unknownCall }),
      async check({ direction, call }, ask) {
        const { fidelity, calls } = await translate(ask, direction, call);
        if (direction === "toClaude" && fidelity === "unsupported" && mayBeHostOnly(call.name)) return;
        expectSame({ fidelity: "exact", calls: [call] }, { fidelity, calls });
      },
    }),
    mcpLaw(),
    ...declaredNameLaws(tools),
    unlistedToolLaw(tools),
    ...(resultToClaude ? [resultLaw(claudeSamples), resultTextLaw()] : []),
    ...sides.flatMap((side) => [
      ...nameLaws(side),
      ...argumentLaws(side),
      ...wayBackLaws(side),
      ...textLaws(side),
      valueLaw(side),
      ...lineLaws(side),
      ...contextLaws(side),
      ...fallbackLaws(side),
    ]),
  ];
}

function underTest({ tools = [], examples = [] }: Declared): MappingUnderTest {
  const withClaudeSchema = (tool: MappedTool): MappedTool => {
    const builtIn = claudeTool(tool.claude);
    const { claude, host } = tool.schemas ?? {};
    return {
      ...tool,
      schemas: { claude: claude ?? builtIn?.schema, host },
      cosmetic: tool.cosmetic ?? builtIn?.cosmetic,
    };
  };
  return {
    tools: tools.map(withClaudeSchema),
    examples: DIRECTIONS.flatMap((direction) =>
      examples
        .filter(({ op, input }) => op === direction && isRecord(own(input.call, "input")))
        .map(({ input }) => ({ ...(input as Sample), direction })),
    ),
  };
}

/** The arguments may choose another tool, so one call that reaches the listed one is enough. */
function nameLaws(side: ToolSide): Law[] {
  const { tool, direction, schema, target } = side;
  const accepted = schema === undefined && direction === "toHost" ? [target, ...(tool.aliases ?? [])] : [target];
  const isShared = direction === "toClaude" && side.entries.some(({ sharesHost }) => sharesHost);
  // What Claude's tool becomes is a call that should reach it again, where no generated text would.
  const outward = isShared && goes(tool, "toHost") ? new ToolSide(tool, "toHost", side.mapping) : undefined;
  return [side.name, ...(direction === "toClaude" ? (tool.aliases ?? []) : [])].map((name) => {
    const examples = side.examples(name);
    return law<Sample & { claudeCall?: ToolCall }>({
      id: `${side.idOf(name)}/name${isShared ? `/${target}` : ""}`,
      description: `${name} maps to ${target}`,
      requirements: ["MAP-1"],
      someInput: true,
      listed: examples,
      runs: schema === undefined && !outward ? 1 : undefined,
      inputs() {
        const samples = fc.oneof(side.samples("plain", examples, name), side.samples("any", examples, name));
        if (!outward) return samples;
        return fc.tuple(samples, outward.calls("plain")).map(([sample, claudeCall]) => ({ ...sample, claudeCall }));
      },
      async check({ call, context, claudeCall }, ask) {
        const sent = claudeCall ? (await translate(ask, "toHost", claudeCall, outward?.fullContext)).calls : [];
        for (const hostCall of sent.filter((one) => one.name === name)) {
          if ((await translate(ask, direction, hostCall, context)).calls.some((one) => one.name === target)) return;
        }
        // An alias may have other arguments than the tool whose schema this is.
        if (name === side.name) side.requireValid(call);
        const { calls, notes } = await translate(ask, direction, call, context);
        if (calls.length === 0 && (schema === undefined || name !== side.name))
          throw new CaseSkipped("no schema says what a supported call looks like");
        expectThat(
          calls.length > 0,
          () => `no call is supported: ${shown(notes)}. If only some inputs are, add an example of one to the mapping`,
        );
        if (!calls.some((one) => accepted.includes(one.name))) expectSame(target, calls[0]!.name, "", "/calls/0/name");
      },
    });
  });
}

function unlistedToolLaw(tools: readonly MappedTool[]): Law {
  const context = { hostTools: tools.map(({ host }) => host) };
  const listed = [...context.hostTools, ...tools.filter((tool) => goes(tool, "toHost")).map(({ claude }) => claude)];
  const unlisted = CLAUDE_TOOL_NAMES.filter((name) => !listed.includes(name));
  const callOf = (name: string) => {
    const inputs = fromSchema(claudeTool(name)?.schema ?? { type: "object" }, "plain");
    return { name, input: fc.sample(inputs, { seed: 1, numRuns: 1 })[0] as ToolCall["input"] };
  };
  return lawOver([{ calls: unlisted.map(callOf), context }], {
    id: "law/mapping/unlisted-tool",
    description: "one of Claude's own tools that neither the mapping nor the host has is unsupported",
    requirements: ["MAP-15"],
    derivesInputs: true,
    async check(input, ask) {
      let passed = 0;
      for (const call of input.calls) {
        const translation = await translate(ask, "toHost", call, input.context);
        if (passedThrough(call, translation)) passed += 1;
        else expectSame("unsupported", translation.fidelity, `${call.name} is not listed, yet `, "/fidelity");
      }
      // The merged mapping refuses these itself, so a mapping that leaves them alone does no harm there.
      if (passed > 0) throw new CaseSkipped("it leaves unlisted tools to the merged mapping");
    },
  });
}

function mcpLaw(): Law {
  const part = fc
    .array(fc.constantFrom("git", "hub", "x1"), { minLength: 1, maxLength: 2 })
    .map((words) => words.join("_"));
  const name = fc.tuple(part, part).map((parts) => MCP_PREFIX + parts.join(MCP_SEPARATOR));
  return law({
    id: "law/mapping/mcp-names",
    description: "a renamed MCP tool never maps back to another tool",
    requirements: ["MAP-11"],
    inputs: () => fc.record({ call: fc.record({ name, input: anyInput }) }),
    async check({ call }, ask) {
      const [out] = (await translate(ask, "toHost", call)).calls;
      if (!out) return;
      expectSame(call.input, out.input, "", "/calls/0/input");
      const [back] = (await translate(ask, "toClaude", out)).calls;
      if (back && back.name !== out.name)
        expectSame(call, back, `it went out as ${out.name}, and came back changed `, "/calls/0");
    },
  });
}
