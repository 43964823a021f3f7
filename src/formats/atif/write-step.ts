import type { AnsweredCall, Attachment, Conversation, Words } from "../../history/conversation";
import type { EntryWriting, Media, PartOrigin, ResultPart, WrittenPart } from "../../history/entry-reading";
import { sameJson } from "../../json/difference";
import { isRecord, type JsonObject } from "../../json/record";
import { urlOf } from "../media";
import { parseArguments, textBlock } from "../stored-fields";

/** The first version in which a result has an `extra`, where a failure can be told. */
const VERSION = "ATIF-v1.7";
const SOURCES = { user: "user", assistant: "agent", system: "system" };

/** The step for an entry that a repair has changed or made. A new one is numbered when its list is put back. */
export function writeStep({ role, parts, stored }: EntryWriting): JsonObject {
  const step: JsonObject = { step_id: 1, ...stored, source: SOURCES[role] };
  const message: unknown[] = [];
  const calls: JsonObject[] = [];
  const results: unknown[] = [];
  let feedback: WrittenPart[] = [];
  for (const part of parts) {
    if (part.type === "call") {
      const call = isRecord(part.stored) ? part.stored : {};
      const isSame = isRecord(call.arguments) && sameJson(parseArguments(call.arguments), part.input);
      calls.push({
        ...call,
        tool_call_id: part.id,
        function_name: part.name,
        ...(!isSame && { arguments: part.input }),
      });
    } else if (part.type === "result") {
      // A result that stands at its call's place is only a pointer to the output of its batch.
      if (part.path[0] !== "tool_calls") results.push(writeResult(part));
    } else if (part.type === "thinking") {
      step.reasoning_content = part.text;
    } else if (part.isFeedback) {
      feedback.push(part);
    } else if (part.type !== "note") {
      message.push(blockOf(part));
    } else if (part.path[0] === "observation") {
      // The note that closes a piece of feedback holds the whole of it.
      const content = feedback.some(({ changed }) => changed) && { content: contentOf(feedback.map(blockOf)) };
      results.push({ ...(part.stored as JsonObject), ...content });
      feedback = [];
    }
  }
  step.message = Array.isArray(stored?.message) ? message : contentOf(message);
  if (calls.length > 0 || Array.isArray(step.tool_calls)) step.tool_calls = calls;
  if (results.length > 0 || step.observation)
    step.observation = { ...(isRecord(step.observation) && step.observation), results };
  return step;
}

function blockOf(part: WrittenPart): unknown {
  return part.type === "text" ? { ...(isRecord(part.stored) && part.stored), ...textBlock(part.text) } : part.stored;
}

/** Versions before 1.6 have no lists of parts, so words alone are written as a string. */
function contentOf(blocks: readonly unknown[]): unknown {
  const texts = blocks.flatMap((block) => (isRecord(block) && block.type === "text" ? [block.text] : []));
  return texts.length === blocks.length ? texts.join("\n") : blocks;
}

function writeResult({ id, content, isError, stored, changed }: ResultPart & PartOrigin): unknown {
  if (!isRecord(stored)) return { source_call_id: id, content, extra: { is_error: isError === true } };
  if (!changed) return stored;
  return {
    ...stored,
    ...(stored.source_call_id != null && { source_call_id: id }),
    ...(content !== "" && { content }),
  };
}

/** A new trajectory. Its tools are Claude's, which is what a trajectory of an agent with no mapping is read as. */
export function createTrajectory({ id, cwd, messages }: Conversation): JsonObject {
  const steps = messages.map(({ role, time, parts }, index) => {
    const all: readonly (Words | Attachment | AnsweredCall)[] = parts;
    const calls = all.filter((part) => part.type === "call");
    const blocks = all.flatMap((part) => {
      if (part.type === "call") return [];
      return part.type === "text" ? textBlock(part.text) : imageBlock(part);
    });
    return {
      step_id: index + 1,
      timestamp: new Date(time).toISOString(),
      source: SOURCES[role],
      message: blocks.length > 1 ? blocks : contentOf(blocks),
      ...(calls.length > 0 && {
        tool_calls: calls.map(({ id, name, input }) => ({ tool_call_id: id, function_name: name, arguments: input })),
        observation: { results: calls.map(newResult) },
      }),
      ...(index === 0 && { extra: { cwd } }),
    };
  });
  return { schema_version: VERSION, session_id: id, agent: { name: "toolpact", version: "1" }, steps };
}

function newResult({ id, result: { text, media, isError } }: AnsweredCall): JsonObject {
  const content = contentOf([...(text ? [textBlock(text)] : []), ...media.map(imageBlock)]);
  // A call that is not known to have failed is not thereby known to have gone well.
  return { source_call_id: id, content, ...(isError && { extra: { is_error: true } }) };
}

/** An image is named by a path or a URL. A `data:` URL keeps the trajectory in one file. */
function imageBlock(media: Media): JsonObject {
  return { type: "image", source: { media_type: media.mediaType, path: urlOf(media) } };
}
