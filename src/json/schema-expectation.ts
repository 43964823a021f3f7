import type { ErrorObject } from "ajv";
import { counted } from "../text/printable";

type Params = ErrorObject["params"];

const COMPARISONS: Record<string, string> = { ">=": "at least", "<=": "at most", ">": "more than", "<": "less than" };

const bound = ({ comparison, limit }: Params) => `a number that is ${COMPARISONS[comparison]} ${limit}`;
const atMostItems = ({ limit }: Params) => (limit === 0 ? "an empty list" : `at most ${counted(limit, "item")}`);
const dependent = ({ property, missingProperty }: Params) => `"${missingProperty}" beside "${property}"`;

/** What each keyword asks for, in words that follow "expected". */
const EXPECTATIONS: Record<string, (params: Params, schema: string) => string> = {
  minimum: bound,
  maximum: bound,
  exclusiveMinimum: bound,
  exclusiveMaximum: bound,
  multipleOf: ({ multipleOf }) => `a multiple of ${multipleOf}`,
  minLength: ({ limit }) => (limit === 1 ? "a string that is not empty" : `at least ${counted(limit, "character")}`),
  maxLength: ({ limit }) => `at most ${counted(limit, "character")}`,
  pattern: ({ pattern }) => `a string that matches /${pattern}/`,
  format: ({ format }) => `a string in the format ${format}`,
  minItems: ({ limit }) => `at least ${counted(limit, "item")}`,
  maxItems: atMostItems,
  items: atMostItems,
  additionalItems: atMostItems,
  unevaluatedItems: atMostItems,
  uniqueItems: ({ i, j }) => `no item twice (items ${Math.min(i, j)} and ${Math.max(i, j)} are the same)`,
  contains: ({ minContains, maxContains }, schema) => {
    const atMost = maxContains === undefined ? "" : ` and at most ${maxContains}`;
    return `at least ${counted(minContains, "item")}${atMost} of the form ${schema}`;
  },
  minProperties: ({ limit }) => `at least ${counted(limit, "field")}`,
  maxProperties: ({ limit }) => `at most ${counted(limit, "field")}`,
  dependencies: dependent,
  dependentRequired: dependent,
  propertyNames: ({ propertyName }) => `no field named ${JSON.stringify(propertyName)}`,
  unevaluatedProperties: ({ unevaluatedProperty }) => `no field named ${JSON.stringify(unevaluatedProperty)}`,
  anyOf: (_, schema) => `one of the forms ${schema}`,
  oneOf: (_, schema) => `exactly one of the forms ${schema}`,
  "false schema": () => "nothing here",
};

/** What a value should have been, by the keyword that it fails. `schema` is the keyword's value, as text. */
export function expectationOf({ keyword, params }: ErrorObject, schema: string): string {
  return EXPECTATIONS[keyword]?.(params, schema) ?? `a value that meets "${keyword}": ${schema}`;
}
