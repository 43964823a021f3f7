import { digest } from "./spec-digest";

const same = (a, b) => a !== undefined && b !== undefined && digest(a) === digest(b);

/** These keywords get their meaning from their neighbours, so nothing is proved about a changed schema that has one. */
const DEPENDENT = ["additionalProperties", "unevaluatedProperties", "unevaluatedItems", "then", "else", "$ref"];

/**
 * Whether every value that the `strict` JSON schema accepts is also accepted by `loose`. It says true only where it has
 * a proof. `{ "anyOf": [strict, ...] }` always has one.
 */
export function implies(strict, loose) {
  if (loose === true || same(strict, loose)) return true;
  if (typeof strict !== "object" || typeof loose !== "object") return false;
  return Object.entries(loose).every(([keyword, value]) => impliesKeyword(strict, keyword, value, loose));
}

function impliesKeyword(strict, keyword, value, loose) {
  if (DEPENDENT.includes(keyword)) return false;
  if (keyword === "items" && (strict.prefixItems?.length ?? 0) > (loose.prefixItems?.length ?? 0)) return false;
  if (keyword === "contains" && "minContains" in strict) return false;
  if (same(strict[keyword], value)) return true;
  switch (keyword) {
    case "anyOf":
      return value.some((option) => implies(strict, option));
    case "allOf":
      return value.every((part) => implies(strict, part) || strict.allOf?.some((own) => implies(own, part)));
    case "required":
      return value.every((name) => strict.required?.includes(name));
    case "enum":
      return (strict.enum ?? [strict.const]).every((one) => value.some((other) => same(one, other)));
    case "properties":
    case "prefixItems":
      return Object.entries(value).every(([key, inner]) => implies(strict[keyword]?.[key] ?? {}, inner));
    case "items":
    case "contains":
      return keyword in strict && implies(strict[keyword], value);
    case "minItems":
      return strict.minItems >= value;
    case "maxItems":
      return strict.maxItems <= value;
    default:
      return false;
  }
}
