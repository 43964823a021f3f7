import fc from "fast-check";
import { MCP_PREFIX, MCP_SEPARATOR } from "../../conversation/mcp-name";
import { shown } from "../../json/schema";
import { CaseSkipped } from "../case";
import { expectSame, expectThat } from "../expect";
import type { Declared } from "../harness/protocol";
import { anyValue, purityLaw } from "./any-provider";
import { law, type Law } from "./law";
import { argumentLaws } from "./mapping-arguments";
import { ToolSide } from "./tool-side";
import { translate } from "./translate";

const DIRECTIONS = ["toHost", "toClaude"] as const;
const anyInput = fc.dictionary(fc.constantFrom("file_path", "path", "timeout", "command", "other"), anyValue, {
  maxKeys: 3,
});

/** The laws of a ToolMapping, made from its own tools and their schemas. */
export function mappingLaws({ tools = [], profiles }: Declared): Law[] {
  const sides = tools.flatMap((tool) => DIRECTIONS.map((direction) => new ToolSide(tool, direction, tools)));
  const listed = tools.flatMap(({ claude, host, aliases = [] }) => [claude, host, ...aliases]);
  const near = listed.flatMap((name) => [name.toUpperCase(), name.toLowerCase(), `${name}2`, `my${name}`]);
  const mayBeMcp = (name: string) => profiles?.includes("mcp-names") && /[_.-]/.test(name);
  const unlisted = ["Other", "hasOwnProperty", "mcp__a__b", ...near].filter(
    (name) => !listed.includes(name) && !mayBeMcp(name),
  );
  const unknownCall = fc.record({ name: fc.constantFrom(...unlisted), input: anyInput });
  const requests = [
    fc.record({ op: fc.constantFrom(...DIRECTIONS), input: fc.record({ call: unknownCall }) }),
    ...sides.map((side) =>
      fc.record({
        op: fc.constant(side.direction),
        input: fc.record({ call: side.calls("any"), context: side.contexts() }),
      }),
    ),
  ];

  return [
    purityLaw("mapping", () => fc.oneof(...requests)),
    law({
      id: "law/mapping/unknown-tool",
      description: "an unknown tool passes through, even if its name is near a known one",
      requirements: ["MAP-2"],
      inputs: () => fc.record({ direction: fc.constantFrom(...DIRECTIONS), call: unknownCall }),
      async check({ direction, call }, ask) {
        const { fidelity, calls } = await translate(ask, direction, call);
        expectSame({ fidelity: "exact", calls: [call] }, { fidelity, calls });
      },
    }),
    mcpLaw(),
    ...sides.flatMap((side) => [...nameLaws(side), ...argumentLaws(side)]),
  ];
}

/** The arguments may choose another tool, so one call that reaches the listed one is enough. */
function nameLaws(side: ToolSide): Law[] {
  const { tool, direction, schema, target } = side;
  const accepted = schema === undefined && direction === "toHost" ? [target, ...(tool.aliases ?? [])] : [target];
  return [side.name, ...(direction === "toClaude" ? (tool.aliases ?? []) : [])].map((name) =>
    law({
      id: `law/mapping/${direction}/${name}/name`,
      description: `${name} maps to ${target}`,
      requirements: ["MAP-1"],
      someInput: true,
      runs: schema === undefined ? 1 : undefined,
      inputs: () =>
        fc.record({ call: fc.oneof(side.calls("plain", name), side.calls("any", name)), context: side.contexts() }),
      async check({ call, context }, ask) {
        side.requireValid(call);
        const { calls, notes } = await translate(ask, direction, call, context);
        if (calls.length === 0 && (schema === undefined || name !== side.name))
          throw new CaseSkipped("no schema says what a supported call looks like");
        expectThat(calls.length > 0, () => `no call is supported: ${shown(notes)}`);
        if (!calls.some((one) => accepted.includes(one.name))) expectSame(target, calls[0]!.name, "", "/calls/0/name");
      },
    }),
  );
}

function mcpLaw(): Law {
  const part = fc
    .array(fc.constantFrom("git", "hub", "x1"), { minLength: 1, maxLength: 2 })
    .map((words) => words.join("_"));
  return law({
    id: "law/mapping/mcp-names",
    description: "a renamed MCP tool never maps back to another tool",
    requirements: ["MAP-11"],
    inputs: () =>
      fc.record({
        call: fc.record({
          name: fc.tuple(part, part).map((parts) => MCP_PREFIX + parts.join(MCP_SEPARATOR)),
          input: anyInput,
        }),
      }),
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
