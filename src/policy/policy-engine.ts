import { isRecord } from "../json/record";
import type { Action } from "./action";
import { actionsOf } from "./actions-of";
import { compileRule, decisionOf, type Call, type CompiledRule } from "./compile-rule";
import type { ControlPolicy, Decision, ToolRequest } from "./control-policy";
import { brokenGuards, deadRules } from "./dead-rules";
import { homeFolder } from "./home-folder";
import { misspeltNames } from "./misspelt-names";
import { normalise, UNKNOWN_CWD } from "./paths";
import type { PolicyPack } from "./policy-pack";
import { ruleExamples } from "./rule-examples";
import { strictest } from "./strictest";
import { ACCESS_NAMES, toolFacts } from "./vocabulary";

/** Compiles a policy pack. The home folder is looked up here, once, so that deciding is pure. */
export function compilePolicy(pack: PolicyPack, source: string): ControlPolicy {
  const rules = pack.rules.map((rule, index) =>
    compileRule(rule, { source, pointer: `/rules/${index}` }, `${pack.name}/rules/${index}`, pack.root),
  );
  const allows = rules.filter(({ written }) => written.decision === "allow");
  const guards = rules.filter(({ written }) => written.decision !== "allow");
  const otherwise = pack.otherwise && decisionOf(pack.otherwise, `${pack.name}/otherwise`);
  const outermost = { cwd: UNKNOWN_CWD, home: "/" };
  const home = normalise(homeFolder(), outermost);

  function read({ tool_name, input, cwd = "" }: ToolRequest): { call: Call; actions: Action[] } {
    const folders = { home, cwd: normalise(cwd, { ...outermost, home }), isWindows: /^[a-z]:|^\\\\/i.test(cwd) };
    const call = {
      tool: tool_name,
      input: { ...toolFacts(tool_name).defaults, ...(isRecord(input) && input) },
      folders,
    };
    return {
      call,
      actions: rules.some((rule) => rule.needsActions) ? actionsOf(call.tool, call.input, folders) : [{ needed: true }],
    };
  }

  /** The rules that between them allow all that the call needs. */
  function allowing(
    candidates: readonly CompiledRule[],
    call: Call,
    actions: readonly Action[],
  ): Set<CompiledRule> | undefined {
    // A file that can't be known, or is only named, could be one that a deny or an ask is there for.
    const mayGuard = (rule: CompiledRule, action: Action) =>
      action.isMention
        ? rule.matches(call, action)
        : action.file?.isKnown === false && [call.tool, ...ACCESS_NAMES[action.file.access]].some(rule.matchesTool);
    const isInDoubt = (action: Action) => guards.some((rule) => rule.written.path && mayGuard(rule, action));
    const found = actions
      .filter((action) => action.needed || isInDoubt(action))
      .map((action) => candidates.find((rule) => rule.matches(call, action.needed ? action : { needed: true })));
    return found.includes(undefined) ? undefined : new Set(found as CompiledRule[]);
  }

  function decide(request: ToolRequest): Decision | undefined {
    if (typeof request?.tool_name !== "string") return undefined;
    const { call, actions } = read(request);
    const stop = strictest(guards.filter((rule) => fires(rule, call, actions)).map(({ decision }) => decision));
    if (stop) return stop;
    const allowed = [...(allowing(allows, call, actions) ?? [])].map(({ decision }) => decision);
    return allowed[0] && { ...allowed[0], rule: allowed.map(({ rule }) => rule).join(", ") };
  }

  return {
    profiles: pack.profiles,
    decide(request) {
      const decision = decide(request) ?? otherwise;
      return decision && { ...decision };
    },
    matchingRules(request) {
      const { call, actions } = read(request);
      const matches = (rule: CompiledRule) =>
        allows.includes(rule) ? allowing([rule], call, actions) : fires(rule, call, actions);
      return rules.filter(matches).map(({ decision }) => decision.rule);
    },
    get examples() {
      return rules.flatMap(ruleExamples);
    },
    get ruleFaults() {
      return brokenGuards(guards);
    },
    get warnings() {
      return [...deadRules(rules), ...misspeltNames(rules)];
    },
  };
}

function fires(rule: CompiledRule, call: Call, actions: readonly Action[]): boolean {
  return actions.some((action) => !action.isMention && rule.matches(call, action));
}
