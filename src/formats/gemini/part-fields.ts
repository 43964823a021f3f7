import { isRecord, type JsonObject } from "../../json/record";

// The API takes each field in camelCase and in snake_case. The Python SDK stores the latter, with null for each unset one.

const SNAKE_CASE = {
  codeExecutionResult: "code_execution_result",
  executableCode: "executable_code",
  fileData: "file_data",
  functionCall: "function_call",
  functionResponse: "function_response",
  inlineData: "inline_data",
  thoughtSignature: "thought_signature",
  toolCall: "tool_call",
  toolResponse: "tool_response",
  toolType: "tool_type",
  cachedContent: "cached_content",
};

/** A field that has two spellings, by its camelCase one. */
export type Field = keyof typeof SNAKE_CASE;

/** A field's value, in either spelling. */
export function valueOf(holder: JsonObject, field: Field): unknown {
  return holder[field] ?? holder[SNAKE_CASE[field]];
}

/** The object in a field, if it holds one. */
export function objectIn(holder: JsonObject, field: Field): JsonObject | undefined {
  const value = valueOf(holder, field);
  return isRecord(value) ? value : undefined;
}

/** The key under which a field is to be written, in the spelling that `model` uses for its field `like`. */
export function keyOf(field: Field, model: JsonObject, like: Field = field): string {
  return model[like] == null && model[SNAKE_CASE[like]] != null ? SNAKE_CASE[field] : field;
}
