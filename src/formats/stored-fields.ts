import { asDouble, parseExactly, stringifyExactly } from "../json/exact-numbers";
import type { ProviderExample } from "../json/provider";
import type { JsonObject } from "../json/record";

// What the built-in formats have in common.

/** A stored id or name. Anything but a string counts as none. */
export function textOrEmpty(value: unknown): string {
  return typeof value === "string" ? value : "";
}

/** A stored list. Anything but an array counts as an empty one. */
export function storedItems(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

/** A stored time, if it is one that a reading can hold. */
export function timestampOf(stored: unknown): string | number | undefined {
  const value = asDouble(stored);
  return typeof value === "string" || typeof value === "number" ? value : undefined;
}

export function textBlock(text: string): JsonObject {
  return { type: "text", text };
}

/** The words of a failure, for a result that has no flag for one. */
export function errorInWords(text: string): string {
  return text.startsWith("Error: ") ? text : `Error: ${text}`;
}

/** Content that is no list of blocks, as text. */
export function contentText(content: unknown): string {
  if (content == null || Array.isArray(content)) return "";
  return typeof content === "string" ? content : stringifyExactly(content);
}

/** Whether a message has no `content`, and seems to hold its words in a field of another name. */
export function holdsContentElsewhere(message: JsonObject): boolean {
  return message.content == null && ["parts", "contents", "blocks", "text", "message"].some((key) => message[key]);
}

/** Arguments that are stored as JSON text. No text at all means no arguments, and some servers send an object. */
export function parseArguments(text: unknown): unknown {
  if (typeof text !== "string") return text ?? {};
  try {
    return text.trim() === "" ? {} : parseExactly(text);
  } catch {
    return text;
  }
}

/** A prompt, a call with the id `call_1` and its result, as examples for conformance. */
export function roundExamples(prompt: JsonObject, call: JsonObject, result: JsonObject): ProviderExample[] {
  const example = (description: string, entry: JsonObject, part: JsonObject) => ({
    description,
    op: "read",
    input: { entry },
    schema: {
      type: "object",
      required: ["role", "parts"],
      properties: { parts: { type: "array", contains: { required: Object.keys(part), properties: part } } },
    },
  });
  return [
    example("a prompt", prompt, { type: { const: "text" } }),
    example("a call", call, { type: { const: "call" }, id: { const: "call_1" } }),
    example("its result", result, { type: { const: "result" }, id: { const: "call_1" } }),
  ];
}
