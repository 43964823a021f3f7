import type { CallPart, EntryWriting, PartOrigin, ResultPart, WrittenPart } from "../history/entry-reading";
import { sameJson } from "../json/difference";
import { stringifyExactly } from "../json/exact-numbers";
import { isRecord, own, type JsonObject } from "../json/record";
import type { NewEntry } from "./new-entries";
import { withItemId } from "./responses-ids";
import { idFieldOf, inputOf, isMessage } from "./responses-reading";
import { familyOf } from "./responses-tools";

/** The item of the Responses API that reads as these parts. */
export function writeItem(entry: NewEntry): JsonObject {
  return withItemId(writeParts(entry), entry.parts.find(({ itemId }) => itemId !== undefined)?.itemId);
}

function writeParts({ role, parts, stored }: NewEntry): JsonObject {
  // Every item but a message is one part, or a hosted call with its own result.
  const [first] = parts;
  if (first?.type === "call") return writeCall(first);
  if (first?.type === "result") return writeOutput(first);
  if (first?.type === "thinking" || first?.type === "note") return first.stored as JsonObject;
  const message = stored && isMessage(stored) ? stored : { type: "message", role };
  const isBareText = parts.length === 1 && first?.type === "text" && typeof first.stored === "string";
  return { ...message, content: isBareText ? first.text : parts.map((part) => writeBlock(part, role)) };
}

function writeBlock(part: WrittenPart, role: EntryWriting["role"]): unknown {
  const { stored } = part;
  if (part.type === "text") {
    const block = isRecord(stored) ? stored : { type: role === "assistant" ? "output_text" : "input_text" };
    return { ...block, text: part.text };
  }
  // A message holds a screenshot as it does any other picture.
  return isRecord(stored) && stored.type === "computer_screenshot" ? { ...stored, type: "input_image" } : stored;
}

function writeCall({ id, name, input, stored, server }: CallPart & PartOrigin): JsonObject {
  const call = { ...(stored as JsonObject) };
  const family = familyOf(call);
  if (!family || server) return call;
  call.call_id = id;
  if (family.tool) return call;
  call.name = name;
  // Arguments that say the same keep their spelling.
  if (sameJson(inputOf(call, family), input)) return call;
  if (call.type === "function_call") return { ...call, arguments: stringifyExactly(input) };
  return { ...call, input: own(input, "input") ?? "" };
}

function writeOutput({ id, content, isError, stored, call, server }: ResultPart & PartOrigin): JsonObject {
  if (isRecord(stored)) return server ? stored : { ...stored, [idFieldOf(stored)]: id };
  const family = familyOf(call?.stored)!;
  const output = { type: family.outputType };
  // The output of a call that a program made must name that program too.
  const caller = own(call?.stored, "caller");
  return {
    ...output,
    [idFieldOf(output)]: id,
    ...(isError ? family.failure(String(content)) : { [family.outputField]: content }),
    ...(isRecord(caller) && { caller }),
  };
}
