import type { Lookup } from "../json/condition";
import { isRecord, listOf, own, type JsonObject } from "../json/record";
import type { JsonTemplate } from "./dialect-pack";

/** A template with the values of its placeholders put in. */
export function fill(template: JsonTemplate | undefined, lookup: Lookup): unknown {
  if (Array.isArray(template)) return template.map((item) => fill(item, lookup) ?? null);
  if (!isRecord(template)) return template;
  const node = template as Record<string, JsonTemplate>;
  if (Array.isArray(node.$join)) return joined(node.$join.map((part) => fill(part, lookup)));
  if (node.$from === undefined) return fillFields(node, lookup);

  const names = listOf(node.$from as string | string[]);
  const value = names.map((name) => lookup(name)).find((found) => found != null);
  if (value === undefined) return fill(node.$default, lookup);
  if (node.$as === "json") return parsed(value);
  if (node.$as === "text") return textOf(value);
  return value;
}

/** Fills the template of each field, and leaves out those that have no value. */
export function fillFields(fields: Record<string, JsonTemplate>, lookup: Lookup): JsonObject {
  const filled = Object.entries(fields).map(([name, template]) => [name, fill(template, lookup)] as const);
  return Object.fromEntries(filled.filter(([, value]) => value !== undefined));
}

function joined(parts: unknown[]): string | undefined {
  const areTexts = parts.every((part) => typeof part === "string" || typeof part === "number");
  return areTexts ? parts.join("") : undefined;
}

function parsed(value: unknown): unknown {
  if (typeof value !== "string") return value;
  try {
    return JSON.parse(value);
  } catch {
    // The text is kept for the reader of a log. The hook blocks a call whose arguments are no object.
    return value;
  }
}

function textOf(value: unknown): unknown {
  if (!Array.isArray(value)) return value;
  const texts = value.map((block) => own(block, "text")).filter((text) => typeof text === "string");
  return texts.join("\n");
}
