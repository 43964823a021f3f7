import { compileCondition, type Lookup } from "../json/condition";
import { compileAt, type Place } from "../json/rule-error";
import { completeTool, isOnlyViaShell } from "./complete-tool";
import type { MappingPack, ToolRules } from "./mapping-pack";
import { compilePatchRouters } from "./patch-routing";
import { compileResultRules, type ResultRules, type ResultTranslator } from "./result-rules";
import { compileRouter, type Router } from "./routing";
import { compileShellFallback } from "./shell-fallback";

/** One tool of a pack, ready to run. */
export interface CompiledTool {
  rules: ToolRules;
  place: Place;
  readonly translators: Translators;
}

/** What a tool's rules compile to. */
export interface Translators {
  toHost: Router;
  toClaude: Router;
  /** The command, for the calls that the host's own tool can't do, or for all calls if the host has none. */
  shell?: { router: Router; isOnlyWay: boolean; result?: ResultTranslator };
  backWhen?: (lookup: Lookup) => boolean;
  result?: ResultTranslator;
}

/**
 * Compiles one tool of a pack.
 *
 * @param isSound - The pack is known to have no fault to report, so the tool is compiled only when it is first used.
 */
export function compileTool(written: ToolRules, pack: MappingPack, place: Place, isSound: boolean): CompiledTool {
  const rules = completeTool(written, pack, place);
  let translators = isSound ? undefined : compileTranslators(rules, pack, place);
  return {
    rules,
    place,
    get translators() {
      translators ??= compileTranslators(rules, pack, place);
      return translators;
    },
  };
}

function compileTranslators(rules: ToolRules, pack: MappingPack, place: Place): Translators {
  const at = (pointer: string) => ({ ...place, pointer: place.pointer + pointer });
  const resultAt = (result: ResultRules | undefined, pointer: string) =>
    result && compileResultRules(result, at(pointer));
  const routers = rules.patch
    ? compilePatchRouters(rules, rules.patch.argument, place)
    : { toHost: compileRouter(rules, "toHost", place), toClaude: compileRouter(rules, "toClaude", place) };
  return {
    ...routers,
    shell: rules.shell && {
      router: compileShellFallback(rules, rules.shell, pack, place),
      isOnlyWay: isOnlyViaShell(rules, pack),
      result: resultAt(rules.shell.result, "/shell/result"),
    },
    backWhen: rules.backWhen && compileAt(at("/backWhen"), () => compileCondition(rules.backWhen)),
    result: resultAt(rules.result, "/result"),
  };
}
