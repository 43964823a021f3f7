import { listOf, own, type JsonObject } from "../json/record";
import { compileAt, ruleError, type Place } from "../json/rule-error";
import { compileSchema, type JsonSchema, type Validator } from "../json/schema";
import { compileWildcard } from "../text/wildcard";
import type { Action } from "./action";
import { compileCommandPattern } from "./command-pattern";
import type { Decision } from "./control-policy";
import { compileDomain, compileTool } from "./name-patterns";
import { compilePaths } from "./path-pattern";
import type { Folders } from "./paths";
import type { PolicyRule, Verdict } from "./policy-pack";
import { ACCESS_NAMES, type Vocabulary } from "./vocabulary";

/** A call, as the rules see it. */
export interface Call {
  tool: string;
  input: JsonObject;
  folders: Folders;
}

/** A rule, ready to run. */
export interface CompiledRule {
  written: PolicyRule;
  vocabulary: Vocabulary;
  decision: Decision & { rule: string };
  /** Whether it can match only by looking inside a call. */
  needsActions: boolean;
  matchesTool(tool: string): boolean;
  matches(call: Call, action: Action): boolean;
  /** Compiles the rule's schema, which is otherwise left until its tool is called. */
  validator(): Validator;
}

/** A verdict as a decision. */
export function decisionOf({ id, decision, message }: Verdict, defaultId: string): CompiledRule["decision"] {
  const rule = id ?? defaultId;
  const reason = message ?? (decision === "deny" ? `Denied by the rule "${rule}".` : undefined);
  return { behavior: decision, ...(reason && { message: reason }), rule };
}

/** The build compiles the schemas of the built-in packs, since ajv takes longer to load than all the rest of a hook. */
function compileInput(schema: JsonSchema): Validator {
  const precompiled = require("#validators/rule-inputs") as ReadonlyMap<string, Validator>;
  return precompiled.get(JSON.stringify(schema)) ?? compileSchema(schema, true);
}

/** Compiles one rule of a pack. */
export function compileRule(
  rule: PolicyRule,
  place: Place,
  defaultId: string,
  root: string | undefined,
  vocabulary: Vocabulary,
): CompiledRule {
  const { tool, input, command, path, domain } = rule;
  if ((tool ?? input ?? rule.arguments ?? command ?? path ?? domain) === undefined)
    throw ruleError(place, 'the rule has no condition. For every tool, write "tool": "*".');
  const isAllow = rule.decision === "allow";
  const tools = listOf(tool ?? "*").map((pattern) => compileTool(pattern, isAllow));
  const commands = command && listOf(command).map((pattern) => compileCommandPattern(pattern, isAllow, vocabulary));
  const domains = domain && listOf(domain).map(compileDomain);
  const values = Object.entries(rule.arguments ?? {}).map(([name, pattern]) => ({
    name,
    matches: compileWildcard(pattern),
  }));
  const matchesTool = (name: string) => tools.some((matches) => matches(name));
  let validate: Validator | undefined;
  const validator = () => {
    validate ??= compileAt({ ...place, pointer: `${place.pointer}/input` }, () => compileInput(input ?? true));
    return validate;
  };
  const matchesPath =
    path && compileAt({ ...place, pointer: `${place.pointer}/path` }, () => compilePaths(listOf(path), isAllow, root));

  function matchesAction({ tool, folders }: Call, action: Action): boolean {
    const { file } = action;
    if (!matchesTool(tool) && !(matchesPath && file && ACCESS_NAMES[file.access].some(matchesTool))) return false;
    if (commands && !commands.some((matches) => matches(action))) return false;
    if (domains && !domains.some((matches) => action.domain !== undefined && matches(action.domain))) return false;
    return !matchesPath || (file !== undefined && (file.isKnown || !isAllow) && matchesPath(file, folders));
  }

  function matchesInput({ input: given }: Call): boolean {
    const isMatch = ({ name, matches }: (typeof values)[number]) =>
      /^(string|number|boolean)$/.test(typeof own(given, name)) && matches(String(given[name]));
    return values.every(isMatch) && (input === undefined || validator()(given));
  }

  return {
    written: rule,
    vocabulary,
    decision: decisionOf(rule, defaultId),
    needsActions: (command ?? path ?? domain) !== undefined,
    matchesTool,
    matches: (call, action) => matchesAction(call, action) && matchesInput(call),
    validator,
  };
}
