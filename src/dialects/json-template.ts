import { asDouble, parseExactly } from "../json/exact-numbers";
import { firstFieldReader } from "../json/field-path";
import { isRecord, listOf, own, setOwn, type JsonObject } from "../json/record";
import { timeOf } from "../json/time-of";
import type { JsonTemplate } from "./dialect-pack";

/** Compiles a template into a function that puts in the values of its placeholders, which it takes from `scope`. */
export function compileTemplate(template: JsonTemplate | undefined): (scope: JsonObject) => unknown {
  if (Array.isArray(template)) {
    const items = template.map(compileTemplate);
    return (scope) => items.map((fill) => fill(scope) ?? null);
  }
  if (!isRecord(template)) return () => template;
  const node = template as Record<string, JsonTemplate>;
  if (Array.isArray(node.$join)) {
    const parts = node.$join.map(compileTemplate);
    return (scope) => joined(parts.map((fill) => fill(scope)));
  }
  if (Array.isArray(node.$elapsed)) {
    const [fillStart, fillEnd] = node.$elapsed.map(compileTemplate);
    return (scope) => elapsed(fillStart!(scope), fillEnd!(scope));
  }
  if (node.$from === undefined) {
    const fillFields = compileFields(node);
    return (scope) => fillFields({}, scope);
  }

  const { $from, $as } = node;
  const read = firstFieldReader(listOf($from as string | string[]));
  const fillDefault = compileTemplate(node.$default);
  return (scope) => {
    const value = read(scope);
    if (value === undefined) return fillDefault(scope);
    if ($as === "json") return parsed(value);
    if ($as === "text") return textOf(value);
    if ($as === "seconds") return millisecondsOf(value);
    return value;
  };
}

/** Compiles the templates of fields into a function that sets those that have a value on `target`, and returns it. */
export function compileFields(
  templates: Record<string, JsonTemplate> = {},
): (target: JsonObject, scope: JsonObject) => JsonObject {
  const fields = Object.entries(templates).map(([name, template]) => ({ name, fill: compileTemplate(template) }));
  return (target, scope) => {
    for (const { name, fill } of fields) {
      const value = fill(scope);
      if (value !== undefined) setOwn(target, name, value);
    }
    return target;
  };
}

function joined(parts: unknown[]): string | undefined {
  const areTexts = parts.every((part) => typeof part === "string" || typeof asDouble(part) === "number");
  return areTexts ? parts.join("") : undefined;
}

/** Absent unless both are times, and the clock did not go back between them. */
function elapsed(start: unknown, end: unknown): number | undefined {
  const milliseconds = timeOf(asDouble(end)) - timeOf(asDouble(start));
  return milliseconds >= 0 ? milliseconds : undefined;
}

function millisecondsOf(value: unknown): unknown {
  const seconds = asDouble(value);
  return typeof seconds === "number" ? Math.round(seconds * 1000) : value;
}

function parsed(value: unknown): unknown {
  if (typeof value !== "string") return value;
  try {
    return parseExactly(value);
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
