import { isRecord } from "../json/record";
import type { Action } from "./action";
import { actionsOf, bareAction } from "./actions-of";
import { compileRule, decisionOf, type CompiledRule } from "./compile-rule";
import type { JudgedCall } from "./conditions/condition";
import type { ControlPolicy, Decision, ToolRequest } from "./control-policy";
import { throughLinks } from "./links";
import { doubtAbout, needOf, withoutSearchesOfFiles } from "./doubts";
import type { Doubt } from "./file-guard";
import { hiddenGlobsOf } from "./hidden-globs";
import { homeFolder, normalise, UNKNOWN_CWD } from "./paths";
import type { PolicyPack } from "./policy-pack";
import { ruleExamples } from "./rule-examples";
import { brokenGuards, misspeltGuards, ruleWarnings } from "./rule-warnings";
import { strictest } from "./strictest";
import { unplainActions } from "./shell/unplain-commands";
import { unreadQuestion } from "./unread-question";
import { ACCESS_NAMES, Vocabulary } from "./vocabulary";

/** Compiles a policy pack. The home folder is looked up here, once, so that deciding is pure. */
export function compilePolicy(pack: PolicyPack, source: string): ControlPolicy {
  const vocabulary = Vocabulary.of(pack.vocabulary);
  const rules = pack.rules.flatMap((written, index) => {
    const place = { source, pointer: `/rules/${index}` };
    return compileRule({ written, place, root: pack.root, vocabulary }, `${pack.name}${place.pointer}`);
  });
  const allows = rules.filter((rule) => rule.isAllow);
  const guards = rules.filter((rule) => !rule.isAllow);
  const pathGuards = guards.filter(({ written }) => written.path);
  const guardsReads = pathGuards.some((rule) => ACCESS_NAMES.read.some(rule.matchesTool));
  const needsActions = rules.some((rule) => rule.subject);
  const otherwise = pack.otherwise && decisionOf(pack.otherwise, `${pack.name}/otherwise`);
  const home = normalise(homeFolder(), { cwd: UNKNOWN_CWD, home: "/" });

  function read({ tool_name, input, cwd = "", project, otherRoots, links, kinds, doubts = [] }: ToolRequest): {
    call: JudgedCall;
    actions: Action[];
  } {
    const absolute = (folder: string) => normalise(folder, { cwd: UNKNOWN_CWD, home });
    const folders = {
      home,
      cwd: absolute(cwd || (project ?? "")),
      project: project ? absolute(project) : undefined,
      otherRoots: otherRoots?.map(absolute),
      isWindows: /^[a-z]:|^\\\\/i.test(cwd),
    };
    const given = isRecord(input) ? input : {};
    const defaults = vocabulary.tool(tool_name)?.defaults;
    const call = { tool: tool_name, input: defaults ? { ...defaults, ...given } : { ...given }, folders };
    const own = needsActions
      ? throughLinks(actionsOf(tool_name, call.input, folders, vocabulary), links, folders)
      : [bareAction(tool_name)];
    const actions = withoutSearchesOfFiles(own, kinds).concat(doubts.map(needOf));
    if (!pack.plainCommandsOnly) return { call, actions };
    return { call, actions: [...actions, ...unplainActions(actions, folders, guardsReads)] };
  }

  /** The deny or ask whose file an action could be: one that is only named, or that can't be known. */
  function doubtOf(call: JudgedCall, action: Action): CompiledRule | undefined {
    const { file, isMention } = action;
    if (!file) return undefined;
    if (isMention) return pathGuards.find((rule) => rule.matches(call, action));
    if (file.isKnown) return undefined;
    return pathGuards.find((rule) => [call.tool, ...ACCESS_NAMES[file.access]].some(rule.matchesTool));
  }

  /** What an allow must cover. An action that is in doubt is covered only by an allow for the whole tool. */
  function needsOf(call: JudgedCall, actions: readonly Action[]): Action[] {
    return [...actions.filter(({ needed }) => needed), ...doubtsOf(call, actions).map(needOf)];
  }

  function doubtsOf(call: JudgedCall, actions: readonly Action[]): Doubt[] {
    return actions.flatMap((action) => {
      const guard = action.needed ? undefined : doubtOf(call, action);
      return guard ? doubtAbout(action, guard.decision.rule) : [];
    });
  }

  /** The rules that between them allow all that the call needs. */
  function allowing(
    candidates: readonly CompiledRule[],
    call: JudgedCall,
    actions: readonly Action[],
  ): Set<CompiledRule> | undefined {
    if (candidates.length === 0) return undefined;
    const found = needsOf(call, actions).map((action) => candidates.find((rule) => covers(rule, call, action)));
    return found.includes(undefined) ? undefined : new Set(found as CompiledRule[]);
  }

  /** Nothing says what an unknown tool does with a guarded file, or what an unread patch edits, so a person must. */
  function questionOf(call: JudgedCall, actions: readonly Action[]): Decision | undefined {
    for (const action of actions) {
      const rule = action.asks ? doubtOf(call, action)?.decision.rule : undefined;
      if (rule === undefined) continue;
      const verb = action.file?.isKnown && action.file.paths.length > 0 ? "is" : "could be of";
      return {
        behavior: "ask",
        message: `In this call, ${action.label} ${verb} a file that the rule "${rule}" guards.`,
        rule,
      };
    }
    return undefined;
  }

  /** The ask for a call that breaks no rule for certain, but may. */
  function doubtfulQuestion(request: ToolRequest, call: JudgedCall, actions: Action[]): Decision | undefined {
    const aboutFile = request.isOtherName ? undefined : questionOf(call, actions);
    return aboutFile ?? unreadQuestion(request, { call, actions }, { guards, vocabulary, read });
  }

  function otherwiseFor(request: ToolRequest): Decision | undefined {
    return request?.isOtherName ? undefined : otherwise;
  }

  function decide(request: ToolRequest): Decision | undefined {
    if (typeof request?.tool_name !== "string") return undefined;
    const { call, actions } = read(request);
    const fired = guards.filter((rule) => fires(rule, call, actions)).map(({ decision }) => decision);
    const stop = strictest(fired);
    if (stop) return stop;
    const allowed = [...(allowing(allows, call, actions) ?? [])].map(({ decision }) => decision);
    const allow = allowed[0] && { ...allowed[0], rule: allowed.map(({ rule }) => rule).join(", ") };
    const unread = doubtfulQuestion(request, call, actions);
    // A doubt must not soften an `otherwise` that denies.
    return unread ? strictest([unread, allow ?? otherwiseFor(request)]) : allow;
  }

  function explain(request: ToolRequest): string[] {
    const { call, actions } = read(request);
    const fired = guards.flatMap((rule) => {
      const action = actions.find((one) => fires(rule, call, [one]));
      return action ? `The rule "${rule.decision.rule}" matches ${action.label}.` : [];
    });
    if (fired.length > 0) return fired;
    const question = doubtfulQuestion(request, call, actions);
    if (question && decide(request)?.behavior === "ask") return [question.message!];
    const uncovered = needsOf(call, actions).filter((action) => !allows.some((rule) => covers(rule, call, action)));
    const sentences = [...new Set(uncovered.map(({ label }) => `No rule allows ${label}.`))];
    return otherwise && sentences.length > 0 ? [...sentences, `So "${otherwise.rule}" decides.`] : sentences;
  }

  return {
    profiles: pack.profiles,
    decide(request) {
      const decision = decide(request) ?? otherwiseFor(request);
      return decision && { ...decision };
    },
    matchingRules(request) {
      const { call, actions } = read(request);
      const matches = (rule: CompiledRule) =>
        rule.isAllow ? allowing([rule], call, actions) : fires(rule, call, actions);
      return rules.filter(matches).map(({ decision }) => decision.rule);
    },
    explain,
    fileGuard: {
      doubts(request) {
        if (pathGuards.length === 0) return [];
        const { call, actions } = read(request);
        return doubtsOf(call, actions);
      },
      hiddenGlobs(request) {
        const { call, actions } = read(request);
        // A rule that fires has stopped the search, or a person has approved it in spite of that rule.
        return pathGuards.filter((rule) => !fires(rule, call, actions)).flatMap((rule) => hiddenGlobsOf(rule, call));
      },
    },
    ruleIds: [...new Set(rules.map(({ decision }) => decision.rule))],
    get examples() {
      return rules.flatMap(ruleExamples);
    },
    get ruleFaults() {
      return brokenGuards(guards);
    },
    get misspeltGuards() {
      return misspeltGuards(guards);
    },
    get warnings() {
      return ruleWarnings(rules);
    },
  };
}

/** A search that leaves the project needs an allow that says where. */
function covers(rule: CompiledRule, call: JudgedCall, need: Action): boolean {
  return (need.outsideFolder === undefined || rule.written.path !== undefined) && rule.matches(call, need);
}

function fires(rule: CompiledRule, call: JudgedCall, actions: readonly Action[]): boolean {
  for (const action of actions) if (!action.isMention && rule.matches(call, action)) return true;
  return false;
}
