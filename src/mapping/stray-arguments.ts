import { longForm } from "./argument-rule";
import { claudeTool } from "../conversation/claude-tools";
import type { ToolRules } from "./mapping-pack";
import { parametersOf } from "./parameter";

/** The arguments that a tool's rules take for Claude's, and that neither its schema nor the built-in one lists. */
export function strayArgumentsOf({ claude, schemas, args, toHost = [], toClaude = [] }: ToolRules): string[] {
  const known = Object.keys({ ...parametersOf(claudeTool(claude)?.schema), ...parametersOf(schemas?.claude) });
  if (known.length === 0) return [];
  const read = [args, ...toHost.map((route) => route.args)].flatMap((rules) => Object.keys(rules ?? {}));
  const written = toClaude
    .filter(({ tool }) => tool === undefined)
    .flatMap((route) => Object.values(route.args ?? {}).flatMap(longForm))
    .flatMap(({ to }) => to ?? []);
  const outermost = [...read, ...written].map((path) => path.replace(/[.[].*/, ""));
  return [...new Set(outermost)].filter((name) => !known.includes(name));
}
