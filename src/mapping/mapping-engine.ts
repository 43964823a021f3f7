import { sameJson } from "../json/difference";
import { withFields } from "../json/expectation";
import type { ProviderExample } from "../json/provider";
import { isRecord, obtain, own } from "../json/record";
import { ruleError } from "../json/rule-error";
import { compileTool, type CompiledTool, type Translators } from "./compile-tool";
import { mappedToolOf } from "./complete-tool";
import { checkedPaths } from "./host-paths";
import type { MappingPack, ToolRules } from "./mapping-pack";
import { mcpNameToClaude, mcpNameToHost } from "./mcp-names";
import { compileRouter, reverseOfRoute, type Routed } from "./routing";
import { mappingFaults } from "./rule-faults";
import type { Direction, MappingContext, ToolCall, ToolMapping, Translation } from "./tool-mapping";
import { refuseMissingTool, translated, unsupported } from "./translation";

/** A ToolMapping made from rules. */
export interface PackMapping extends ToolMapping {
  /** Translates the arguments alone: the tool stays, and what one call to it can't say passes unchanged. */
  argumentsOnly(direction: Direction, call: ToolCall): Record<string, unknown>;
}

type WayBack = Pick<Translators, "toClaude" | "backWhen">;

/** A call's way to the host. */
interface WayOut {
  tool: CompiledTool;
  translation: Translation;
  isViaShell: boolean;
}

const RANK = { exact: 0, lossy: 1, unsupported: 2 };

/**
 * Compiles a mapping pack.
 *
 * @param isSound - The pack is known to have no fault to report, so each tool is compiled only when it is first used.
 */
export function compileMapping(pack: MappingPack, source: string, isSound = false): PackMapping {
  const compiled = pack.tools.map((tool, index) =>
    compileTool(tool, pack, { source, pointer: `/tools/${index}` }, isSound),
  );
  const waysOut = new Map<string, CompiledTool[]>();
  const waysBack = new Map<string, { translators: WayBack }[]>();
  const tools = compiled.map((tool) => {
    const { rules, place } = tool;
    if (rules.oneWay !== "toClaude") {
      // A host may offer a patch tool in place of its edit tool, so that one may be a second way.
      if (waysOut.has(rules.claude) && !rules.patch && !rules.alternative)
        throw ruleError(place, `"${rules.claude}" is listed twice. Use routes to choose by arguments, or "oneWay".`);
      obtain(waysOut, rules.claude, () => []).push(tool);
    }
    const aliases = [...(rules.aliases ?? [])];
    if (rules.oneWay === "toHost") return mappedToolOf(rules, aliases, isSound);
    for (const name of [rules.host, ...aliases]) obtain(waysBack, name, () => []).push(tool);
    for (const route of rules.toHost ?? []) {
      const name = route.tool;
      if (name === undefined || waysBack.has(name) || pack.tools.some((other) => other.host === name)) continue;
      const toClaude = compileRouter(reverseOfRoute(rules, route), "toClaude", place);
      waysBack.set(name, [{ translators: { toClaude } }]);
      aliases.push(name);
    }
    return mappedToolOf(rules, aliases, isSound);
  });
  const hostShell = compiled.find(({ rules }) => rules.host === pack.shell?.tool && !rules.shell);

  function wayOut(call: ToolCall, context?: MappingContext): WayOut | undefined {
    const candidates = waysOut.get(call?.name);
    if (!candidates) return undefined;
    const hostTools = context?.hostTools;
    const tool = candidates.find(({ rules }) => hostTools?.includes(rules.host)) ?? candidates[0]!;
    const routed = tool.translators.toHost(inputOf(call), context);
    const native = { tool, translation: judge(routed, hostTools), isViaShell: false };
    const { shell } = tool.translators;
    if (!shell) return native;
    const hasOwnTool = !shell.isOnlyWay || routed.target !== tool.rules.host;
    if (hasOwnTool && (native.translation.fidelity === "exact" || !hostTools)) return native;
    const translation = judge(shell.router(inputOf(call), context), hostTools);
    return !hasOwnTool || losesLess(translation, native.translation) ? { tool, translation, isViaShell: true } : native;
  }

  /** Whether the host gets the same call with no `offset`, and so reads from the first line. */
  function dropsOffset(call: ToolCall, { translation }: WayOut, context?: MappingContext): boolean {
    if (own(call.input, "offset") === undefined || translation.calls.length === 0) return false;
    const callsFor = (one: ToolCall) => wayOut(one, context)!.translation.calls;
    // A host that is told only where to stop gets a last line that was counted from the offset.
    return [call, without(call, "limit")].some((one) => {
      const calls = callsFor(one);
      return calls[0]?.name === translation.calls[0]!.name && sameJson(calls, callsFor(without(one, "offset")));
    });
  }

  function wayBack(call: ToolCall): WayBack | undefined {
    const candidates = (waysBack.get(call.name) ?? []).map(({ translators }) => translators);
    const chosen = candidates.find(({ backWhen }) => backWhen?.((name) => own(call.input, name)));
    return chosen ?? candidates.findLast(({ backWhen }) => !backWhen);
  }

  function passThrough(call: ToolCall, rename: typeof mcpNameToHost, context?: MappingContext): Translation {
    const name =
      pack.mcpNames && typeof call?.name === "string"
        ? rename(call.name, pack.mcpNames, context?.mcpServers)
        : undefined;
    return translated([name === undefined || waysBack.has(name) ? call : { ...call, name }]);
  }

  return {
    host: pack.host,
    tools,
    ...(pack.paths && { paths: checkedPaths(pack.paths, source) }),
    ...(pack.hostOnly && { hostOnly: pack.hostOnly }),
    ...(pack.harmless && { harmless: pack.harmless }),
    ...(pack.typingIsUnseen && { typingIsUnseen: true }),
    ...(pack.mcpNames && { mcpNames: pack.mcpNames }),
    profiles: [...new Set([...(pack.profiles ?? []), ...(pack.mcpNames ? ["mcp-names"] : [])])],
    examples: pack.tools.flatMap(examplesOf),
    get ruleFaults() {
      return mappingFaults(
        pack,
        compiled.map(({ rules }) => rules),
      );
    },
    toHost: (call, context) =>
      wayOut(call, context)?.translation ??
      refuseMissingTool(call, context) ??
      passThrough(call, mcpNameToHost, context),
    toClaude(call, context) {
      if (!waysBack.has(call?.name)) {
        const reason = own(pack.hostOnly, call?.name);
        return reason ? unsupported([`${call.name}: ${String(reason)}`]) : passThrough(call, mcpNameToClaude, context);
      }
      const way = wayBack(call);
      if (way) return judge(way.toClaude(inputOf(call), context));
      const names = Object.keys(inputOf(call)).join(", ");
      return unsupported([`None of Claude's tools does what ${call.name} does with these arguments: ${names}.`]);
    },
    resultToClaude(call, result, context) {
      const way = wayOut(call, context);
      if (!way) return result;
      const { shell, result: ofTool } = way.tool.translators;
      const steps = way.isViaShell ? [hostShell?.translators.result, shell!.result] : [ofTool];
      const asRun = dropsOffset(call, way, context) ? without(call, "offset") : call;
      return steps.reduce((sofar, step) => step?.(asRun, sofar, context) ?? sofar, result);
    },
    argumentsOnly(direction, call) {
      const router = direction === "toHost" ? waysOut.get(call.name)?.[0]?.translators.toHost : wayBack(call)?.toClaude;
      return router?.(inputOf(call), undefined, true).calls[0]?.input ?? call.input;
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

function without(call: ToolCall, argument: string): ToolCall {
  return { ...call, input: Object.fromEntries(Object.entries(call.input).filter(([name]) => name !== argument)) };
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
