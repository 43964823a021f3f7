import type { Lookup } from "../json/condition";
import { copyJson, stringifyExactly } from "../json/exact-numbers";
import { isRecord } from "../json/record";
import { shellQuote } from "../text/shell-quote";

const PLACEHOLDER = /\{\{([^{}\s|]+)(\|shell)?\}\}/g;
const ONLY_PLACEHOLDER = /^\{\{([^{}\s|]+)\}\}$/;

/** The names in a template's `{{placeholders}}`. */
export function placeholdersOf(template: unknown): string[] {
  return typeof template === "string" ? [...template.matchAll(PLACEHOLDER)].map((match) => match[1]!) : [];
}

/** Fills the placeholders in a string, a list or an object, in one pass, so that a value is never read as a template. */
export function fill(template: unknown, lookup: Lookup): unknown {
  if (Array.isArray(template))
    return template.map((item) => fillInner(item, lookup)).filter((item) => item !== undefined);
  if (isRecord(template)) {
    const fields = Object.entries(template).map(([key, field]) => [key, fillInner(field, lookup)]);
    return Object.fromEntries(fields.filter(([, field]) => field !== undefined));
  }
  if (typeof template !== "string" || !template.includes("{{")) return template;
  return template.replace(PLACEHOLDER, (_, name: string, forShell?: string) => {
    const value = lookup(name) ?? "";
    if (!forShell) return placeholderText(value);
    return [value].flat().map(placeholderText).map(shellQuote).join(" ");
  });
}

/** Inside a list or an object, a placeholder that stands alone keeps its value's type, and goes if it has no value. */
function fillInner(template: unknown, lookup: Lookup): unknown {
  const name = typeof template === "string" ? ONLY_PLACEHOLDER.exec(template)?.[1] : undefined;
  return name === undefined ? fill(template, lookup) : copyJson(lookup(name));
}

function placeholderText(value: unknown): string {
  return typeof value === "string" ? value : stringifyExactly(value);
}
