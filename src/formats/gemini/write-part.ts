import type { CallPart, PartOrigin, ResultPart, WrittenPart } from "../../history/entry-reading";
import { isRecord, own, type JsonObject } from "../../json/record";
import { keyOf, objectIn, valueOf } from "./part-fields";
import { soleTextKey } from "./read-part";

/** Google documents this value for a call whose real signature can't be had. */
const NO_SIGNATURE = "skip_thought_signature_validator";

/** One of a content's `parts`, in the spelling that it, or else its call, was stored in. */
export function writePart(part: WrittenPart): unknown {
  if (!part.changed) return part.stored;
  const stored = isRecord(part.stored) ? part.stored : {};
  if (part.type === "text") return { ...stored, text: part.text };
  if (part.type === "call" && !part.server) return writeCall(part, stored);
  if (part.type === "result" && !part.server) return writeResponse(part, stored);
  return part.stored;
}

function writeCall({ id, name, input, signed }: CallPart, stored: JsonObject): JsonObject {
  const call = { ...objectIn(stored, "functionCall"), ...(id !== "" && { id }), name, args: input };
  const written = { ...stored, [keyOf("functionCall", stored)]: call };
  if (!signed || valueOf(stored, "thoughtSignature")) return written;
  return { ...written, [keyOf("thoughtSignature", stored, "functionCall")]: NO_SIGNATURE };
}

function writeResponse(result: ResultPart & PartOrigin, stored: JsonObject): JsonObject {
  const { id, call } = result;
  const before = objectIn(stored, "functionResponse");
  const key =
    !before && isRecord(call?.stored)
      ? keyOf("functionResponse", call.stored, "functionCall")
      : keyOf("functionResponse", stored);
  const name = call?.name ?? result.name;
  return { ...stored, [key]: { ...before, ...(id !== "" && { id }), name, ...payloadOf(result, before) } };
}

/** Undoes what reading did to `response` and `parts` to make one content of them. */
function payloadOf({ content, attachments = [], isError }: ResultPart, before: JsonObject | undefined): JsonObject {
  if (attachments.length > 0 && Array.isArray(content))
    return { response: own(content[0], "response"), parts: content.slice(1) };
  if (typeof content !== "string") return { response: content };
  const key = soleTextKey(before?.response) ?? (isError ? "error" : "output");
  return { response: { [key]: content } };
}
