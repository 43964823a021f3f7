import type { Lookup } from "../json/condition";

const PLACEHOLDER = /\{\{([^{}\s]+)\}\}/g;

/** The names in a template's `{{placeholders}}`. */
export function placeholdersOf(template: unknown): string[] {
  return typeof template === "string" ? [...template.matchAll(PLACEHOLDER)].map((match) => match[1]!) : [];
}

/** Fills a string's placeholders, in one pass, so that a value is never read as a template. Copies any other value. */
export function fill(template: unknown, lookup: Lookup): unknown {
  if (typeof template !== "string") return structuredClone(template);
  return template.replace(PLACEHOLDER, (_, name: string) => {
    const value = lookup(name) ?? "";
    return typeof value === "string" ? value : JSON.stringify(value);
  });
}
