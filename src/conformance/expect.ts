import { firstDifference } from "../json/difference";
import { isRecord, obtain, own } from "../json/record";
import { compileSchema, schemaFault, shown, type JsonSchema, type Validator } from "../json/schema";
import { CaseFailed } from "./case";

/** Fails the case unless it holds. */
export function expectThat(holds: unknown, message: () => string): asserts holds {
  if (!holds) throw new CaseFailed({ message: message() });
}

/** Fails the case unless the value is an array. */
export function expectArray<Item>(value: unknown): Item[] {
  expectThat(Array.isArray(value), () => `expected an array, got ${shown(value)}`);
  return value as Item[];
}

/** Fails the case at the first difference. */
export function expectSame(expected: unknown, actual: unknown, context = "", at = ""): void {
  const difference = firstDifference(expected, actual, at);
  if (!difference) return;
  const problem = `expected ${shown(difference.expected)}, got ${shown(difference.actual)}`;
  throw new CaseFailed({ ...difference, message: `${context}at ${difference.pointer || "/"}: ${problem}` });
}

/** Fails the case unless the value is valid. */
export function expectValid(validate: Validator, value: unknown, context = ""): void {
  const fault = schemaFault(validate, value);
  if (!fault) return;
  const { pointer, expected, actual, problem } = fault;
  if (validate.errors!.some((error) => error.keyword === "const" && error.schema === expected))
    expectSame(expected, actual, context, pointer);
  throw new CaseFailed({ pointer, expected, actual, message: `${context}at ${pointer || "/"}: ${problem}` });
}

const validatorsByText = new Map<string, Validator>();
const validatorsByObject = new WeakMap<object, Validator>();

/** Compiles a schema once, however many providers are held to it. A law asks for the same object at every call. */
export function validatorOf(schema: JsonSchema): Validator {
  const byText = () => obtain(validatorsByText, JSON.stringify(schema), () => compileSchema(schema));
  if (!isRecord(schema)) return byText();
  if (!validatorsByObject.has(schema)) validatorsByObject.set(schema, byText());
  return validatorsByObject.get(schema)!;
}

const PAIR_FIELDS = ["tool_use_id", "tool_name", "status", "duration_ms", "pre", "post"];

/** Pairs as they are compared: a Pairer's own extra fields don't count, nor `closed_by` where the case is not about it. */
export function comparablePairs(pairs: unknown, withClosedBy: boolean): unknown {
  if (!Array.isArray(pairs)) return pairs;
  return pairs.map((pair: unknown) => {
    if (!isRecord(pair)) return comparablePairs(pair, withClosedBy);
    const fields = Object.fromEntries(
      PAIR_FIELDS.filter((field) => field in pair).map((field) => [field, pair[field]]),
    );
    return withClosedBy ? { ...fields, closed_by: own(pair, "closed_by") ?? null } : fields;
  });
}
