import { compileCondition, literalsOf, type Condition, type ValueTest } from "../json/condition";
import { fieldReader } from "../json/field-path";
import { listOf, type JsonObject } from "../json/record";

/** To sort the rules takes longer than to try them all on this many lines. A hook reads only one. */
const LINES_BEFORE_SORTING = 50;

/** To try this many rules is as quick as to sort them by a further field. */
const FEW_RULES = 2;

/** Gives the rules whose conditions may hold for a line, in their order. */
export type Shortlist<Rule> = (line: JsonObject) => readonly Rule[];

/**
 * Sorts rules by the field that most of them test, such as `type`, so that a line is not tried on them all.
 *
 * @param usedFields - The fields by which these rules were picked from a longer list.
 */
export function shortlist<Rule extends { when?: Condition }>(
  rules: readonly Rule[],
  usedFields: readonly string[] = [],
): Shortlist<Rule> {
  let sorted: Shortlist<Rule> | undefined;
  let lines = 0;
  return (line) => {
    if (sorted) return sorted(line);
    lines++;
    if (lines === LINES_BEFORE_SORTING) sorted = sortByField(rules, usedFields);
    return rules;
  };
}

function sortByField<Rule extends { when?: Condition }>(
  rules: readonly Rule[],
  usedFields: readonly string[],
): Shortlist<Rule> {
  const field = mostTestedField(rules, usedFields);
  if (field === undefined) return () => rules;
  const accepted = rules.map(({ when }) => acceptedValues(when, field));
  const rulesFor = (value: unknown) => rules.filter((_, index) => accepted[index]?.has(value) ?? true);
  const branchOf = (some: readonly Rule[]) => ({
    some,
    further: some.length > FEW_RULES ? shortlist(some, [...usedFields, field]) : undefined,
  });
  const values = accepted.flatMap((some) => [...(some ?? [])]);
  const byValue = new Map(values.map((value) => [value, branchOf(rulesFor(value))]));
  const forNoValue = branchOf(rules.filter(({ when }) => !needsField(when, field)));
  const forOtherValues = branchOf(rules.filter((_, index) => accepted[index] === undefined));
  const read = fieldReader(field);
  return (line) => {
    const value = read(line);
    const { some, further } = value == null ? forNoValue : (byValue.get(value) ?? forOtherValues);
    return further ? further(line) : some;
  };
}

function mostTestedField(rules: readonly { when?: Condition }[], usedFields: readonly string[]): string | undefined {
  const names = new Set(rules.flatMap(({ when }) => listOf(when).flatMap((tests) => Object.keys(tests))));
  const countOf = (name: string) =>
    rules.filter(({ when }) => acceptedValues(when, name) || needsField(when, name)).length;
  // `$item` is no field of the line.
  const fields = [...names].filter((name) => !name.startsWith("$item") && !usedFields.includes(name));
  const counts = fields.map(countOf);
  return fields[counts.indexOf(Math.max(...counts))];
}

/** Whether a condition fails on every line that lacks a field. */
function needsField(condition: Condition | undefined, field: string): boolean {
  const needsIt = (tests: Record<string, ValueTest>) =>
    Object.hasOwn(tests, field) && !compileCondition({ [field]: tests[field]! })(() => undefined);
  return condition !== undefined && listOf(condition).every(needsIt);
}

/** The values of a field for which a condition can hold. Undefined if it does not name them all. */
function acceptedValues(condition: Condition | undefined, field: string): Set<unknown> | undefined {
  if (condition === undefined) return undefined;
  const accepted = new Set<unknown>();
  for (const tests of listOf(condition)) {
    const literals = Object.hasOwn(tests, field) ? literalsOf(tests[field]!) : undefined;
    if (!literals) return undefined;
    for (const literal of literals) accepted.add(literal);
  }
  return accepted;
}
