import type { Ajv, ErrorObject } from "ajv";
import { stringifyExactly } from "./exact-numbers";
import { shorten } from "../text/printable";
import { suggest } from "../text/suggest";
import { sameJson } from "./difference";
import { isRecord, own, type JsonObject } from "./record";
import { compilePattern, mapLevels, withCurrentKeywords } from "./schema-drafts";
import { expectationOf } from "./schema-expectation";

/** A JSON Schema: draft 2020-12, or an earlier one, back to 4, if its `$schema` or its keywords say so. */
export type JsonSchema = JsonObject | boolean;

/** A compiled schema. */
export interface Validator {
  (value: unknown): boolean;
  errors?: ErrorObject[] | null;
}

/** Why a value does not meet a schema. */
export interface SchemaFault {
  pointer: string;
  problem: string;
  expected?: unknown;
  actual?: unknown;
}

/** The library passes any text as the first two. Its `url` is deprecated, and can take very long. */
const UNCHECKED_FORMATS = ["password", "binary", "url"];

const compilers = new Map<string, Ajv>();

/**
 * Compiles a schema that a user wrote. Loads ajv on first use; throws if the schema is unusable.
 *
 * @param isStrict - Checks `format`, and refuses a keyword or a format that is not known, which would let everything through.
 */
export function compileSchema(written: JsonSchema, isStrict = false): Validator {
  let draft7 = /draft-0[467]/.test(String(own(written, "$schema")));
  let refersToRoot = false;
  const updated = (level: JsonObject) => {
    // A list in `items` is a tuple as drafts before 2020 write it, and MCP servers often leave `$schema` out.
    draft7 ||= Array.isArray(level.items);
    refersToRoot ||= level.$ref === "#";
    return withCurrentKeywords(level);
  };
  const current = isStrict ? written : (mapLevels(written, updated) as JsonSchema);
  // ajv finds the root, as zod's recursive schemas name it, only if it has an id.
  const schema = refersToRoot ? { $id: "root", ...(current as JsonObject) } : current;
  let ajv = compilers.get(`${draft7} ${isStrict}`);
  if (!ajv) {
    const Compiler = (draft7 ? require("ajv") : require("ajv/dist/2020")).default as typeof Ajv;
    ajv = new Compiler({
      strict: false,
      strictSchema: isStrict,
      verbose: true,
      allErrors: true,
      validateFormats: isStrict,
      validateSchema: false,
      addUsedSchema: false,
      ownProperties: true,
      meta: false,
      code: { optimize: false, regExp: Object.assign(compilePattern.bind(null), { code: "compilePattern" }) },
    });
    // ajv's own comparison calls `toString` and `valueOf`, which data may have as keys.
    ajv.removeKeyword("const").addKeyword({
      keyword: "const",
      validate: (expected: unknown, data: unknown) => sameJson(expected, data),
      errors: false,
    });
    compilers.set(`${draft7} ${isStrict}`, ajv);
  }
  if (isStrict) addFormats(ajv, schema);
  // An `$async` schema would answer with a promise, which is always truthy.
  return ajv.compile(isRecord(schema) && "$async" in schema ? { ...schema, $async: false } : schema);
}

/** Gives ajv each format that a schema names. Few name one, so the library is loaded only then. */
function addFormats(ajv: Ajv, schema: JsonSchema): void {
  mapLevels(schema, (level) => {
    if (typeof level.format !== "string") return level;
    const { fullFormats } = require("ajv-formats/dist/formats.js") as typeof import("ajv-formats/dist/formats");
    const checked = Object.entries(fullFormats).filter(([name]) => !UNCHECKED_FORMATS.includes(name));
    const format = checked.find(([name]) => name === level.format);
    if (!format) {
      const names = checked.map(([name]) => name);
      throw new Error(`the format ${shown(level.format)} can't be checked. ${suggest(level.format, names)}`);
    }
    ajv.addFormat(...format);
    return level;
  });
}

/** A value as it appears in a message. */
export function shown(value: unknown, width = 200): string {
  return value === undefined ? "nothing" : shorten(stringifyExactly(value) ?? String(value), width);
}

/** Validates, and describes the most telling error. */
export function schemaFault(validate: Validator, value: unknown): SchemaFault | undefined {
  if (validate(value)) return undefined;
  // Of several alternatives, the one that got deepest is the one that the author meant.
  const depth = (error: ErrorObject) => error.instancePath.split("/").length * 2 - (error.keyword === "type" ? 1 : 0);
  // An `if` only repeats that its branch failed, and the branch's own error says how.
  const telling = validate.errors!.filter(({ keyword }, _, all) => keyword !== "if" || all.length === 1);
  const error = telling.reduce((best, next) => (depth(next) > depth(best) ? next : best));
  const expected = error.keyword === "const" ? error.schema : { [error.keyword]: error.schema };
  return { pointer: error.instancePath, problem: describe(error), expected, actual: error.data };
}

function describe(error: ErrorObject): string {
  const { keyword, params, data, schema, parentSchema } = error;
  const known = Object.keys((parentSchema?.properties as JsonObject | undefined) ?? {});
  const unknownKey = (key: string) =>
    `unknown ${parentSchema?.$comment ?? "property"} ${shown(key)}. ${suggest(key, known)}`;
  switch (keyword) {
    case "additionalProperties":
      return unknownKey(String(params.additionalProperty));
    case "required": {
      const stray =
        parentSchema?.additionalProperties === false &&
        Object.keys(data as JsonObject).find((key) => !known.includes(key));
      return stray ? unknownKey(stray) : `"${params.missingProperty}" is missing`;
    }
    case "const":
      return `expected ${shown(schema)}, got ${shown(data)}`;
    case "enum":
      return `unknown value ${shown(data)}. ${suggest(typeof data === "string" ? data : "", (schema as unknown[]).map(String))}`;
    case "type":
      return `expected ${String(params.type).replaceAll(",", " or ")}, got ${shown(data)}`;
    case "if":
      return `expected the form ${shown(parentSchema?.[params.failingKeyword])}, got ${shown(data)}`;
    case "not": {
      const { required, ...rest } = isRecord(schema) ? schema : ({} as JsonObject);
      if (Array.isArray(required) && Object.keys(rest).length === 0)
        return `${required.map((key) => shown(key)).join(" together with ")} is not allowed here`;
      return `expected anything but ${shown(own(schema, "const") ?? schema)}, got ${shown(data)}`;
    }
    default:
      return `expected ${expectationOf(error, shown(schema))}, got ${shown(data)}`;
  }
}
