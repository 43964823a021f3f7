import { compileCondition } from "../json/condition";
import { isRecord, listOf, type JsonObject } from "../json/record";
import { compileAt, type Place } from "../json/rule-error";
import { compileRules, type RuleTable } from "./argument-rule";
import { changesNothing } from "../conversation/claude-tools";
import { invertRules } from "./invert-rules";
import type { Route, ToolRules } from "./mapping-pack";
import { parametersOf } from "./parameter";
import type { Direction, MappingContext, ToolCall } from "./tool-mapping";
import { Notes, readArguments, translateArguments } from "./translate-arguments";

/** A call after its tool's rules, before it is judged exact, lossy or unsupported. */
export interface Routed {
  target: string;
  calls: ToolCall[];
  notes: Notes;
}

/** Translates the arguments of one tool, in one direction. With `keep`, it stays with that tool and drops nothing. */
export type Router = (input: JsonObject, context?: MappingContext, keep?: boolean) => Routed;

/** Compiles one direction of a tool's rules. */
export function compileRouter(tool: ToolRules, direction: Direction, place: Place): Router {
  const [source, side] = direction === "toHost" ? (["claude", "host"] as const) : (["host", "claude"] as const);
  const at = (pointer: string) => ({ ...place, pointer: place.pointer + pointer });
  const base = compileRules(direction === "toHost" ? tool.args : invertRules(tool.args), at("/args"));
  const routes = (tool[direction] ?? []).map((route, index) => ({
    ...route,
    holds: compileAt(at(`/${direction}/${index}/when`), () => compileCondition(route.when)),
    rules: compileRules(route.args, at(`/${direction}/${index}/args`)),
  }));
  const from = parametersOf(tool.schemas?.[source]);

  return (input, context, keep) => {
    const notes = new Notes();
    const given = readArguments(input, from, notes);
    let target = tool[side];
    let rules: RuleTable = base;
    let set: JsonObject = {};
    let into = parametersOf(tool.schemas?.[side]);
    for (const route of routes) {
      if (!route.holds((name) => given.get(name)) || (keep && route.tool)) continue;
      if (route.tool) {
        // The route chose another tool, so what was gathered for the first one no longer applies.
        target = route.tool;
        rules = chosenBy(route);
        set = {};
        into = parametersOf(route.schema) ?? {};
      }
      rules = new Map([...rules, ...route.rules]);
      set = { ...set, ...route.set };
      notes.add(route);
    }
    const guardsFlags = direction === "toClaude" && !keep && !changesNothing(target);
    const plan = { guardsFlags, rules, set, from, into, side, keep, cwd: context?.cwd, cosmetic: tool.cosmetic };
    const calls = translateArguments(given, plan, notes).map((args) => ({ name: target, input: args }));
    return { target, calls, notes };
  };
}

/** The way back from a tool that a route chose: its rules inverted, and the values that chose it. */
export function reverseOfRoute(tool: ToolRules, route: Route): ToolRules {
  return {
    claude: tool.claude,
    host: route.tool!,
    args: route.args,
    schemas: { claude: tool.schemas?.claude, host: route.schema },
    toClaude: [{ set: literalsOf(route) }],
  };
}

/** An argument whose value chose the tool has done its work, so it is ignored with no note. */
function chosenBy(route: Route): RuleTable {
  return new Map(
    Object.keys(literalsOf(route)).map((name) => [name, [{ holds: () => true, ignore: "It chose the tool." }]]),
  );
}

function literalsOf({ when }: Route): JsonObject {
  const tests = Object.entries(listOf(when)[0] ?? {});
  return Object.fromEntries(tests.filter(([, test]) => test !== null && !Array.isArray(test) && !isRecord(test)));
}
