import { literalsOf, type Condition } from "../json/condition";
import { fieldReader } from "../json/field-path";
import { listOf, type JsonObject } from "../json/record";

/** To sort the rules takes longer than to try them all on this many lines. A hook reads only one. */
const LINES_BEFORE_SORTING = 50;

/**
 * Sorts rules by the field that most of them test, such as `type`, so that a line is not tried on them all.
 * The function that it returns gives the rules whose conditions may hold for a line, in their order.
 */
export function shortlist<Rule extends { when?: Condition }>(
  rules: readonly Rule[],
): (line: JsonObject) => readonly Rule[] {
  let sorted: ((line: JsonObject) => readonly Rule[]) | undefined;
  let lines = 0;
  return (line) => {
    if (sorted) return sorted(line);
    lines++;
    if (lines === LINES_BEFORE_SORTING) sorted = sortByField(rules);
    return rules;
  };
}

function sortByField<Rule extends { when?: Condition }>(rules: readonly Rule[]): (line: JsonObject) => readonly Rule[] {
  const field = mostTestedField(rules);
  if (field === undefined) return () => rules;
  const accepted = rules.map(({ when }) => acceptedValues(when, field));
  const rulesFor = (value: unknown) => rules.filter((_, index) => accepted[index]?.has(value) ?? true);
  const values = accepted.flatMap((some) => [...(some ?? [])]);
  const byValue = new Map(values.map((value) => [value, rulesFor(value)]));
  const forOtherValues = rules.filter((_, index) => accepted[index] === undefined);
  const read = fieldReader(field);
  return (line) => byValue.get(read(line) ?? null) ?? forOtherValues;
}

function mostTestedField(rules: readonly { when?: Condition }[]): string | undefined {
  const names = new Set(rules.flatMap(({ when }) => listOf(when).flatMap((tests) => Object.keys(tests))));
  const countOf = (name: string) => rules.filter(({ when }) => acceptedValues(when, name)).length;
  // `$item` is no field of the line.
  const fields = [...names].filter((name) => !name.startsWith("$item"));
  return fields.sort((a, b) => countOf(b) - countOf(a))[0];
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
