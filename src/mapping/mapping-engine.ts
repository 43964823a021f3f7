import { withFields } from "../json/expectation";
import type { ProviderExample } from "../json/provider";
import { isRecord } from "../json/record";
import { ruleError } from "../json/rule-error";
import type { MappingPack, ToolRules } from "./mapping-pack";
import { mcpNameToClaude, mcpNameToHost } from "./mcp-names";
import { compileRouter, reverseOfRoute, type Routed, type Router } from "./routing";
import { compileShellFallback } from "./shell-fallback";
import type { Direction, MappedTool, MappingContext, ToolCall, ToolMapping, Translation } from "./tool-mapping";
import { translated, unsupported } from "./translation";

/** A ToolMapping made from rules. */
export interface PackMapping extends ToolMapping {
  /** Translates the arguments alone: the tool stays, and what one call to it can't say passes unchanged. */
  argumentsOnly(direction: Direction, call: ToolCall): Record<string, unknown>;
}

const RANK = { exact: 0, lossy: 1, unsupported: 2 };

/** Compiles a mapping pack. */
export function compileMapping(pack: MappingPack, source: string): PackMapping {
  const routers = { toHost: new Map<string, Router>(), toClaude: new Map<string, Router>() };
  const fallbacks = new Map<string, Router>();
  const tools = pack.tools.map((tool, index): MappedTool => {
    const place = { source, pointer: `/tools/${index}` };
    if (routers.toHost.has(tool.claude))
      throw ruleError(place, `"${tool.claude}" is listed twice. Use routes to choose by arguments.`);
    routers.toHost.set(tool.claude, compileRouter(tool, "toHost", place));
    const back = compileRouter(tool, "toClaude", place);
    for (const name of [tool.host, ...(tool.aliases ?? [])]) routers.toClaude.set(name, back);
    const aliases = [...(tool.aliases ?? [])];
    for (const route of tool.toHost ?? []) {
      const name = route.tool;
      if (name === undefined || routers.toClaude.has(name) || pack.tools.some((other) => other.host === name)) continue;
      routers.toClaude.set(name, compileRouter(reverseOfRoute(tool, route), "toClaude", place));
      aliases.push(name);
    }
    if (tool.shell)
      fallbacks.set(
        tool.claude,
        compileShellFallback(tool, tool.shell, pack.shell, { source, pointer: `${place.pointer}/shell` }),
      );
    const { claude, host, schemas, cosmetic } = tool;
    return {
      claude,
      host,
      ...(aliases.length > 0 && { aliases }),
      ...(schemas && { schemas }),
      ...(cosmetic && { cosmetic }),
    };
  });

  function passThrough(call: ToolCall, rename: typeof mcpNameToHost, context?: MappingContext): Translation {
    const name =
      pack.mcpNames && typeof call?.name === "string"
        ? rename(call.name, pack.mcpNames, context?.mcpServers)
        : undefined;
    return translated([name === undefined || routers.toClaude.has(name) ? call : { ...call, name }]);
  }

  return {
    host: pack.host,
    tools,
    profiles: [...new Set([...(pack.profiles ?? []), ...(pack.mcpNames ? ["mcp-names"] : [])])],
    examples: pack.tools.flatMap(examplesOf),
    toHost(call, context) {
      const router = routers.toHost.get(call?.name);
      if (!router) return passThrough(call, mcpNameToHost, context);
      const native = judge(router(inputOf(call), context), context?.hostTools);
      const fallback = native.fidelity !== "exact" && context?.hostTools && fallbacks.get(call.name);
      if (!fallback) return native;
      const viaShell = judge(fallback(inputOf(call), context), context.hostTools);
      return losesLess(viaShell, native) ? viaShell : native;
    },
    toClaude(call, context) {
      const router = routers.toClaude.get(call?.name);
      return router ? judge(router(inputOf(call), context)) : passThrough(call, mcpNameToClaude, context);
    },
    argumentsOnly(direction, call) {
      return routers[direction].get(call.name)?.(inputOf(call), undefined, true).calls[0]?.input ?? call.input;
    },
  };
}

/** Of two lossy translations, the one with fewer notes loses less. */
function losesLess(one: Translation, other: Translation): boolean {
  if (one.fidelity !== other.fidelity) return RANK[one.fidelity] < RANK[other.fidelity];
  return one.fidelity === "lossy" && one.notes.length < other.notes.length;
}

function inputOf(call: ToolCall): Record<string, unknown> {
  return isRecord(call.input) ? call.input : {};
}

function judge({ target, calls, notes }: Routed, switchedOn?: readonly string[]): Translation {
  if (switchedOn && !switchedOn.includes(target))
    notes.add({ unsupported: `The host's "${target}" tool is not switched on.` });
  return notes.unsupported.size > 0
    ? unsupported([...notes.unsupported, ...notes.lossy])
    : translated(calls, [...notes.lossy]);
}

function examplesOf({ claude, host, examples = [] }: ToolRules): ProviderExample[] {
  return examples.map(({ description, toHost, toClaude, tool, context, ...expected }) => ({
    description: `${claude}: ${description}`,
    op: toHost ? "toHost" : "toClaude",
    input: { call: { name: tool ?? (toHost ? claude : host), input: toHost ?? toClaude }, context },
    schema: withFields({ fidelity: "exact", ...expected }),
  }));
}
