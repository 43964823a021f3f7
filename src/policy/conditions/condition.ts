import { listOf, type JsonObject } from "../../json/record";
import type { Place } from "../../json/rule-error";
import type { Action } from "../action";
import type { Folders } from "../paths";
import type { PolicyRule } from "../policy-pack";
import type { ToolFacts, Vocabulary } from "../vocabulary";

/** A call, as the rules see it. */
export interface JudgedCall {
  tool: string;
  input: JsonObject;
  folders: Folders;
}

/** A rule, with what its pack adds to it. */
export interface RuleInPack {
  written: PolicyRule;
  place: Place;
  root: string | undefined;
  vocabulary: Vocabulary;
  isAllow: boolean;
  matchesTool(tool: string): boolean;
}

/** All that is known of one field of a rule. Its methods are called only for a rule that has the field. */
export interface RuleCondition {
  field: keyof PolicyRule;
  compile(rule: RuleInPack): (call: JudgedCall, action: Action) => boolean;
  /** Its patterns, in which `*` is any text. */
  patterns(rule: PolicyRule): readonly string[];
  /** Whether it holds in `wide` wherever it does in `narrow`, which may lack it. False where that can't be proved. */
  covers(wide: PolicyRule, narrow: PolicyRule): boolean;
  /** The argument of a tool that an example's string goes in. Only a condition that looks at actions has one. */
  argumentOf?(tool: ToolFacts): string | undefined;
  /** Whether it also matches what a shell command does. */
  seesIntoCommands?: boolean;
  /** Why no call of any host could meet it. */
  whyImpossible?(rule: PolicyRule): string | undefined;
  /** Why a deny or an ask lets through a part of what it names. */
  whyLeaky?(rule: PolicyRule): string | undefined;
  /** Why none of its patterns can match. */
  whyNoMatch?(rule: PolicyRule): string | undefined;
  /** What looks like a slip, each as the end of a sentence that starts with the rule. */
  slips?(rule: RuleInPack): string[];
}

/** A pattern covers another if it matches that one's own text, with its `*` as a character. */
export function coversPatterns(
  wide: string | string[] | undefined,
  narrow: string | string[] | undefined,
  matches: (pattern: string, text: string) => boolean,
): boolean {
  if (narrow === undefined) return false;
  return listOf(narrow).every((text) => listOf(wide).some((pattern) => pattern === text || matches(pattern, text)));
}
