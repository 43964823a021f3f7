import { asDouble } from "./exact-numbers";
import { isRecord, listOf } from "./record";

/** A test of one value. A literal must equal it; null means absent; a list means any of these. */
export type ValueTest = string | number | boolean | null | readonly ValueTest[] | ValueBounds;

/** Tests of one value that must all hold. */
export interface ValueBounds {
  /** The value is a string in which this regular expression finds a match. */
  matches?: string;
  /** The number, or the length of the list, is greater than this. */
  above?: number;
  /** The number, or the length of the list, is less than this. */
  below?: number;
  /** The value is a list, and this test holds for one of its items. */
  some?: ValueTest;
  /** This test does not hold. `{"not": null}` means present. */
  not?: ValueTest;
}

/** Tests of named values, which must all hold. In a list of such objects, one is enough. */
export type Condition = Record<string, ValueTest> | readonly Record<string, ValueTest>[];

/** Gives the value of a name, or undefined. */
export type Lookup = (name: string) => unknown;

/** Compiles a rule's `when`. An absent condition always holds. */
export function compileCondition(condition: Condition | undefined): (lookup: Lookup) => boolean {
  return compileConditionOn(condition, (name) => (lookup: Lookup) => lookup(name));
}

/** Compiles a condition on some subject, such as a line. `readerOf` says how to get a named value from the subject. */
export function compileConditionOn<Subject>(
  condition: Condition | undefined,
  readerOf: (name: string) => (subject: Subject) => unknown,
): (subject: Subject) => boolean {
  if (condition === undefined) return () => true;
  const alternatives = listOf(condition).map((tests) =>
    Object.entries(tests).map(([name, test]) => ({ read: readerOf(name), holds: compileTest(test) })),
  );
  // Each line of a log meets many conditions, and `some` and `every` would make two closures for each.
  function passesAll(tests: (typeof alternatives)[number], subject: Subject): boolean {
    for (let index = 0; index < tests.length; index++) {
      const { read, holds } = tests[index]!;
      if (!holds(read(subject))) return false;
    }
    return true;
  }

  if (alternatives.length === 1) return (subject) => passesAll(alternatives[0]!, subject);
  return (subject) => {
    for (const tests of alternatives) if (passesAll(tests, subject)) return true;
    return false;
  };
}

/** The only values that pass a test, if it names them all. Null stands for an absent value. */
export function literalsOf(test: ValueTest): Set<unknown> | undefined {
  const options = listOf(test);
  return options.every((option) => option === null || typeof option !== "object") ? new Set(options) : undefined;
}

function compileTest(test: ValueTest): (value: unknown) => boolean {
  if (Array.isArray(test)) {
    const literals = literalsOf(test);
    if (literals) return (value) => literals.has(asDouble(value) ?? null);
    const options = test.map(compileTest);
    return (value) => options.some((holds) => holds(value));
  }
  if (!isRecord(test)) return (value) => (asDouble(value) ?? null) === test;
  const { matches, above, below, some, not } = test as ValueBounds;
  // Most tests ask only whether a field is there.
  if (not === null && Object.keys(test).length === 1) return (value) => value != null;
  const pattern = matches === undefined ? undefined : new RegExp(matches, "u");
  const wanted = some === undefined ? undefined : compileTest(some);
  const excluded = not === undefined ? undefined : compileTest(not);
  return (value) => {
    const size = Array.isArray(value) ? value.length : asDouble(value);
    return (
      (!pattern || (typeof value === "string" && pattern.test(value))) &&
      (above === undefined || (typeof size === "number" && size > above)) &&
      (below === undefined || (typeof size === "number" && size < below)) &&
      (!wanted || (Array.isArray(value) && value.some(wanted))) &&
      !excluded?.(value)
    );
  };
}
