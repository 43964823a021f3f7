import { sameJson } from "../json/difference";
import { asDouble, copyJson, ExactNumber } from "../json/exact-numbers";
import { fieldAt } from "../json/field-path";
import { isRecord, own, type JsonObject } from "../json/record";
import { shown } from "../json/schema";
import { flatten, headOf, unflatten, type FlatArguments } from "./argument-path";
import type { CompiledRule, RuleTable } from "./argument-rule";
import { convertValue, type Destination } from "./convert-value";
import { clampFor, parametersOf, readAs, roundFor, typeNameOf } from "./parameter";
import { fill } from "./template";

/** All that applies to one call. */
export interface Plan extends Destination {
  rules: RuleTable;
  set?: JsonObject;
  /** The parameters of the source's schema and of the target's. */
  from?: JsonObject;
  into?: JsonObject;
  cosmetic?: readonly string[];
  /** Passes on what the rules can't say instead of dropping it, and assumes no defaults. */
  keep?: boolean;
  /** Refuses to drop an argument that has no rule, if it could be what makes the call harmless. */
  guardsFlags?: boolean;
}

/** What stands in the way of an exact translation. */
export class Notes {
  readonly lossy = new Set<string>();
  readonly unsupported = new Set<string>();

  add(rule: { lossy?: string; unsupported?: string }, argument?: string): void {
    const prefix = argument === undefined ? "" : `${argument}: `;
    if (rule.lossy) this.lossy.add(prefix + rule.lossy);
    if (rule.unsupported) this.unsupported.add(prefix + rule.unsupported);
  }
}

/** The values of an `each` rule. */
export class Several {
  constructor(readonly values: unknown[]) {}
}

/** One call's arguments after the rules: those that were translated, by path, and those that pass through. */
export interface Translated {
  known: FlatArguments;
  passed: FlatArguments;
}

/** The arguments that were given, each as its parameter's type. A known argument that is null counts as absent. */
export function readArguments(input: JsonObject, from: JsonObject | undefined, notes: Notes): FlatArguments {
  const given: FlatArguments = new Map();
  for (const [name, value] of Object.entries(input)) {
    const parameter = own(from, name);
    const read = readAs(parameter, value);
    if (read === undefined && value == null) continue;
    if (read === undefined)
      notes.add({ unsupported: `must be ${typeNameOf(parameter)}, not ${shown(value, 40)}.` }, name);
    given.set(name, read ?? value);
  }
  return given;
}

/** Translates a call's arguments, into those of one call or of several. */
export function translateArguments(given: FlatArguments, plan: Plan, notes: Notes): JsonObject[] {
  const paths = [...plan.rules.keys()];
  let sets = flatten(given, paths);
  if (plan.keep && sets.length !== 1) sets = [given];
  const inputs = sets.flatMap((flat) => {
    const { known, passed } = applyRules(flat, plan, notes);
    return spread(known).map((one) => ({ ...unflatten(one), ...Object.fromEntries(passed) }));
  });
  if (inputs.length === 0) notes.add({ unsupported: "there is nothing to do." }, [...given.keys()].join(", "));
  return inputs;
}

/** Runs the rules on one set of flat arguments. */
export function applyRules(given: FlatArguments, plan: Plan, notes: Notes): Translated {
  const lookup = (name: string) => given.get(name);
  const known: FlatArguments = new Map();
  const fallbacks: FlatArguments = new Map(
    Object.entries(plan.set ?? {}).map(([path, value]) => [path, fill(value, lookup)]),
  );
  const handled = new Set<string>();

  for (const [name, rules] of plan.rules) {
    const rule = rules.find((candidate) => candidate.holds(lookup));
    if (!rule) continue;
    const assumed = plan.keep ? undefined : rule.default;
    const value = given.has(name) ? given.get(name) : copyJson(assumed);
    if (value === undefined) continue;
    notes.add(rule, name);
    if (plan.keep && rule.to === undefined && !rule.ignore && !name.includes(".")) continue;
    handled.add(name);
    if (rule.to === undefined) continue;
    // Null says "not given" on a side that takes it, and the other side says that by leaving the argument out.
    if (value === null && rule.value === undefined && readAs(own(plan.into, rule.to), null) === undefined) continue;
    const result = convert(name, value, rule, given, plan, notes);
    if (!given.has(name)) fallbacks.set(rule.to, result);
    else if (!known.has(rule.to)) known.set(rule.to, result);
    else if (!sameJson(known.get(rule.to), result))
      notes.add({ lossy: `ignored: another argument already sets ${rule.to}.` }, name);
  }

  const filled = new Set([...known.keys()].map(headOf));
  const passed: FlatArguments = new Map();
  for (const [name, value] of given) {
    if (handled.has(name)) continue;
    const problem = whyNotPassed(name, plan, filled);
    if (problem === undefined) passed.set(name, value);
    else if (plan.guardsFlags && mayMakeHarmless(name, value, plan)) notes.add({ unsupported: MAY_BE_HARMLESS }, name);
    else if (!plan.cosmetic?.includes(name)) notes.add({ lossy: problem }, name);
  }
  for (const [path, value] of fallbacks) if (!known.has(path) && !passed.has(headOf(path))) known.set(path, value);
  return { known, passed };
}

const MAY_BE_HARMLESS = "it has no rule, and may keep the call from changing anything, so it can't be left out.";
const HARMLESS_NAME = /dry.?run|preview|simulate|pretend|no.?op|what.?if|(check|validate|plan|read).?only/i;

/** To drop `dryRun` would turn a preview into an edit. Any flag that is on could mean the same, whatever its name. */
function mayMakeHarmless(name: string, value: unknown, { cosmetic }: Plan): boolean {
  if (HARMLESS_NAME.test(name)) return value !== false;
  return value === true && !cosmetic?.includes(name);
}

function whyNotPassed(
  name: string,
  { rules, from, into, cosmetic, keep }: Plan,
  filled: Set<string>,
): string | undefined {
  if (filled.has(name)) return "ignored: it would overwrite a translated argument.";
  const head = headOf(name);
  const isNested = head !== name && [...rules.keys()].some((path) => path !== head && headOf(path) === head);
  const isKnown = own(from, name) !== undefined || cosmetic?.includes(name);
  const fits = into ? own(into, name) !== undefined : !cosmetic?.includes(name);
  const dropped = isNested || (isKnown && !fits && (!keep || cosmetic?.includes(name)));
  return dropped ? "ignored: the other side has no such argument." : undefined;
}

function convert(
  name: string,
  given: unknown,
  rule: CompiledRule,
  all: FlatArguments,
  plan: Plan,
  notes: Notes,
): unknown {
  const lookup = (other: string) => all.get(other);
  if (rule.eachItem && Array.isArray(given)) {
    const withItem = (item: unknown) => (other: string) => fieldAt({ [name]: item }, other) ?? lookup(other);
    return new Several(given.map((item) => convertValue(item, rule, withItem(item), plan)));
  }
  const value = convertValue(given, rule, lookup, plan);
  const parameter = own(plan.into, rule.to!);
  if (rule.each && typeof value === "string") return new Several(value.match(rule.each) ?? []);
  if (rule.items && Array.isArray(value)) {
    const from = parametersOf(own(own(plan.from, name), "items"));
    const itemPlan = { ...plan, set: undefined, ...rule.items, from, into: parametersOf(own(parameter, "items")) };
    return value.flatMap((item: unknown) => {
      if (!isRecord(item)) return [item];
      const inner = new Notes();
      const items = translateArguments(readArguments(item, from, inner), itemPlan, inner);
      for (const lossy of inner.lossy) notes.add({ lossy }, name);
      for (const unsupported of inner.unsupported) notes.add({ unsupported }, name);
      return items;
    });
  }
  const number = asDouble(value);
  if (typeof number !== "number") return value;
  const rounded = roundFor(parameter, number);
  const clamped = clampFor(parameter, rounded);
  if (clamped !== rounded) notes.add({ lossy: `out of range, so ${rule.to} is ${clamped}.` }, name);
  else if (value instanceof ExactNumber && clamped === number) return value;
  else if (given instanceof ExactNumber && given.valueOf() !== 0 && rule.value === undefined)
    notes.add({ lossy: `too many digits to compute with, so ${rule.to} is ${clamped}.` }, name);
  return clamped;
}

/** One set of arguments for each value of an `each` rule. */
export function spread(flat: FlatArguments): FlatArguments[] {
  for (const [path, value] of flat) {
    if (value instanceof Several) return value.values.flatMap((one) => spread(new Map(flat).set(path, one)));
  }
  return [flat];
}
