import { isRecord, listOf, own, type JsonObject } from "../../json/record";

/** Stands for the hash of a project's path. Gemini CLI finds a session by its folder, and asks only that there is one. */
export const NO_PROJECT_HASH = "unknown";

/** The parts of a message's `content`, or of a call's `result`. Either may be a list, one part or bare text. */
export function partsIn(content: unknown): readonly unknown[] {
  return content == null || content === "" ? [] : listOf(content);
}

/** The calls that a message lists beside its content, each with a copy of its result. */
export function listedCalls({ toolCalls }: JsonObject): JsonObject[] {
  return Array.isArray(toolCalls) ? toolCalls.filter(isRecord) : [];
}

/** A resume or a compression writes an answer's calls into its `content`. Then they count, and not those in its list. */
export function contentCalls({ content }: JsonObject): JsonObject[] {
  return partsIn(content)
    .map((part) => own(part, "functionCall"))
    .filter(isRecord);
}

/** The calls that an answer makes. */
export function callsOf(message: JsonObject): JsonObject[] {
  const inContent = contentCalls(message);
  return inContent.length > 0 ? inContent : listedCalls(message);
}

/** The response that a part is, if it is one. */
export function responseIn(part: unknown): JsonObject | undefined {
  const response = own(part, "functionResponse");
  return isRecord(response) ? response : undefined;
}

/** Whether a record names the session. Gemini CLI resumes no log that lacks one. */
export function isHeader({ sessionId, projectHash }: JsonObject): boolean {
  return typeof sessionId === "string" && typeof projectHash === "string";
}
