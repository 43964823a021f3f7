import { compileCondition } from "../json/condition";
import type { JsonObject } from "../json/record";
import { compileAt, type Place } from "../json/rule-error";
import { unflatten, type FlatArguments } from "./argument-path";
import type { ToolRules } from "./mapping-pack";
import { fill } from "./template";
import type { Direction } from "./tool-mapping";
import type { Notes } from "./translate-arguments";

/** Adds the notes of the routes that hold for a call, and returns the arguments that they set. */
export type RouteAdditions = (given: FlatArguments, notes: Notes) => JsonObject;

/** Compiles the routes of a tool whose call is made by a shell rule or a patch, and not by argument rules. */
export function compileRouteAdditions(tool: ToolRules, direction: Direction, place: Place): RouteAdditions {
  const ownTool = direction === "toHost" ? tool.host : tool.claude;
  const routes = (tool[direction] ?? []).map((route, index) => {
    const at = { ...place, pointer: `${place.pointer}/${direction}/${index}/when` };
    return { ...route, holds: compileAt(at, () => compileCondition(route.when)) };
  });
  return (given, notes) => {
    const lookup = (name: string) => given.get(name);
    const set: FlatArguments = new Map();
    let target = ownTool;
    for (const route of routes.filter(({ holds }) => holds(lookup))) {
      target = route.tool ?? target;
      if (target !== ownTool) continue;
      notes.add(route);
      for (const [path, value] of Object.entries(route.set ?? {})) set.set(path, fill(value, lookup));
    }
    return unflatten(set);
  };
}
