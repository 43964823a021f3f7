import { isRecord, type JsonObject } from "../../json/record";
import type { HookEvent } from "../../pairing/pairer";
import type { Ask } from "../case";
import { expectValid, validatorOf } from "../expect";
import { withValue, type Path } from "./samples";

const EVENTS = { type: "array", items: { type: "object" } };

/** The last word of the name under which hosts keep a call's arguments. */
export const ARGUMENTS = /(^| )(args|arguments|input|params|parameters)$/;

export const isSuccess = ({ hook_event_name }: HookEvent) => hook_event_name === "PostToolUse";
export const isFailure = ({ hook_event_name }: HookEvent) => hook_event_name === "PostToolUseFailure";
export const isCloser = ({ hook_event_name = "" }: HookEvent) =>
  ["Stop", "SubagentStop", "Interrupt", "SessionEnd"].includes(hook_event_name);

/** What a dialect makes of a line. */
export async function eventsOf(line: JsonObject, ask: Ask): Promise<HookEvent[]> {
  const events = await ask<HookEvent[]>("toEvents", { line });
  expectValid(validatorOf(EVENTS), events, "toEvents ");
  return events;
}

/** A value inside a line or a reply. */
export interface Field {
  path: Path;
  /** The path as a pack writes it: `call.exitCode`. */
  name: string;
  /** The path in lower-case words, whatever its spelling: `call exit code`. */
  words: string;
  value: unknown;
}

/** Every value inside another, at any depth, each before those inside it. */
export function fieldsOf(root: unknown, above: Path = []): Field[] {
  if (!isRecord(root) && !Array.isArray(root)) return [];
  return Object.entries(root).flatMap(([key, value]: [string, unknown]) => {
    const path = [...above, Array.isArray(root) ? Number(key) : key];
    const spaced = path
      .filter((step) => typeof step === "string")
      .join(" ")
      .replace(/([a-z])([A-Z])/g, "$1 $2");
    const words = spaced.toLowerCase().replace(/[^a-z0-9]+/g, " ");
    return [{ path, name: path.join("."), words: words.trim(), value }, ...fieldsOf(value, path)];
  });
}

/** The fields in which the host speaks. A call's arguments are the model's, and may have any name. */
export function hostFieldsOf(line: JsonObject): Field[] {
  const all = fieldsOf(line);
  const holders = all.filter(({ words }) => ARGUMENTS.test(words));
  return all.filter(({ name }) => !holders.some((holder) => name.startsWith(`${holder.name}.`)));
}

/** A copy of a line with other values in some fields. */
export function withFields<One extends Field>(
  line: JsonObject,
  fields: readonly One[],
  valueOf: (field: One) => unknown,
): JsonObject {
  return fields.reduce((copy, field) => withValue(copy, field.path, valueOf(field)), line);
}

/** The value of a JSON text, or undefined if it is none. */
export function parsedJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
