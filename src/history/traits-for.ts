import { nonEmpty, own, type JsonObject } from "../json/record";
import { InputError } from "../text/input-error";
import { suggest } from "../text/suggest";
import type { FormatTarget, FormatTraits, HistoryFormat, RequestFacts, RuleLevel } from "./history-format";

/** What a request body says, as a format reads it. */
export function requestFacts(format: HistoryFormat, body: JsonObject | undefined): RequestFacts {
  return body ? { model: nonEmpty(body.model), ...format.readBody?.(body) } : {};
}

/** The format's provider that serves a model. */
export function targetOfModel({ targets = {} }: HistoryFormat, model: string | undefined): FormatTarget | undefined {
  if (model === undefined) return undefined;
  return Object.values(targets).find(({ models }) => models !== undefined && new RegExp(models, "i").test(model));
}

/** The format's provider of this name. */
export function targetNamed({ name, targets = {} }: HistoryFormat, target: string, source: string): FormatTarget {
  const found = own(targets, target) as FormatTarget | undefined;
  if (found) return found;
  throw new InputError(
    source,
    `the format ${name} has no target "${target}". ${suggest(target, Object.keys(targets))}`,
  );
}

/** Traits with more levels, which replace those that it had for the same rules. */
export function withLevels(traits: FormatTraits, levels: Record<string, RuleLevel> | undefined): FormatTraits {
  return { ...traits, levels: { ...traits.levels, ...levels } };
}

/** A format's traits, for one of its providers and one request. */
export function traitsFor({ traits = {} }: HistoryFormat, target: FormatTarget | undefined, facts: RequestFacts) {
  const levels = { ...traits.levels, ...facts.levels };
  const ofTarget = withLevels({ ...traits, ...target?.traits, levels }, target?.traits.levels);
  // The call of a result may be in the part of the history that the server holds.
  return facts.continues ? withLevels(ofTarget, { "orphan-result": "off" }) : ofTarget;
}
