import type { Conversation, NewHistory } from "../history/conversation";
import type { Path } from "../history/entry-parts";
import type {
  CallPart,
  EntryWriting,
  HistoryPart,
  PartOrigin,
  ResultPart,
  WrittenPart,
} from "../history/entry-reading";
import type { HistoryFormat } from "../history/history-format";
import { sameJson } from "../json/difference";
import { isRecord, own, type JsonObject } from "../json/record";
import { AI_SDK_CAPACITY, AI_SDK_LEVELS, readPlainPart, writePlainPart } from "./ai-sdk-parts";
import { urlOf } from "./media";
import { newEntries, type NewEntry, type NewSpelling } from "./new-entries";
import { roundExamples, textOrEmpty } from "./stored-fields";

const TOOL_PREFIX = "tool-";
const STATES: unknown[] = [
  "input-streaming",
  "input-available",
  "approval-requested",
  "approval-responded",
  "output-available",
  "output-error",
  "output-denied",
];

const typeOf = (block: unknown) => (isRecord(block) ? textOrEmpty(block.type) : "");

/** Version 4 had the type `tool-invocation`, with the call in a field of its own. That one is not read. */
function isToolPart(block: unknown): boolean {
  if (!isRecord(block) || typeof block.toolCallId !== "string") return false;
  const type = typeOf(block);
  return (type === "dynamic-tool" || type.startsWith(TOOL_PREFIX)) && STATES.includes(block.state);
}

function isForPage(block: unknown): boolean {
  const type = typeOf(block);
  return type === "step-start" || type.startsWith("data-") || type.startsWith("source-");
}

/** Whether the SDK makes something for the model of this part. */
function isSent(block: unknown): boolean {
  if (isToolPart(block)) return own(block, "state") !== "input-streaming";
  return !isForPage(block);
}

function inputOf({ state, input, rawInput }: JsonObject): unknown {
  if (state === "input-streaming") return isRecord(input) ? input : {};
  // Arguments that failed their tool's schema are kept in `rawInput`.
  return state === "output-error" ? (input ?? rawInput) : input;
}

function readCall(block: JsonObject, path: Path): CallPart {
  const type = typeOf(block);
  const name = type === "dynamic-tool" ? textOrEmpty(block.toolName) : type.slice(TOOL_PREFIX.length);
  const server = block.providerExecuted === true;
  // The SDK leaves out a call whose arguments were still arriving.
  const needsNoResult = server || block.state === "input-streaming";
  return { type: "call", path, id: textOrEmpty(block.toolCallId), name, input: inputOf(block), server, needsNoResult };
}

function outcomeOf({
  state,
  output,
  errorText,
  approval,
}: JsonObject): Pick<ResultPart, "content" | "isError" | "outcome"> | undefined {
  if (state === "output-available") return { content: output, isError: false };
  if (state === "output-error") return { content: errorText, isError: true };
  if (state !== "output-denied") return undefined;
  return { content: own(approval, "reason") ?? "The call was denied.", isError: true, outcome: "denied" };
}

/** One stored part is a call, and also its result or its approval. */
function readToolPart(block: JsonObject, path: Path, isInLastStep: boolean): HistoryPart[] {
  const call = readCall(block, path);
  const outcome = outcomeOf(block);
  if (outcome) {
    const { content, isError } = outcome;
    const result: ResultPart = { type: "result", path, id: call.id, server: call.server, content, isError };
    // A tool that streams its output had not ended when this was stored.
    if (block.preliminary === true) result.outcome = "unreported";
    return [call, result];
  }
  // The SDK acts on no approval that a later step follows.
  if (!isInLastStep) return [call];
  const id = textOrEmpty(own(block.approval, "id"));
  const request: HistoryPart = { type: "note", path, approval: { id, asksFor: call.id } };
  if (block.state === "approval-responded") return [call, request, { type: "note", path, approval: { id } }];
  return block.state === "approval-requested" ? [call, request] : [call];
}

function readParts(blocks: readonly unknown[], isAnswer: boolean): HistoryPart[] {
  const lastSent = blocks.findLastIndex(isSent);
  const lastStep = blocks.findLastIndex(
    (block, index) => index <= lastSent && ["step-start", "steering-message"].includes(typeOf(block)),
  );
  const parts: HistoryPart[] = [];
  blocks.forEach((block, index) => {
    const path = ["parts", index];
    if (!isRecord(block)) parts.push({ type: "other", path });
    else if (isAnswer && isToolPart(block)) parts.push(...readToolPart(block, path, index > lastStep));
    // What is only for the page, such as an application's own data, may speak of calls in any way.
    else parts.push(isForPage(block) ? { type: "note", path } : readPlainPart(block, path));
  });
  return parts;
}

function writeCall({ id, name, input, stored, changed }: CallPart & PartOrigin): JsonObject {
  const block = isRecord(stored) ? stored : { state: "input-available" };
  if (!changed) return block;
  const named = typeOf(block) === "dynamic-tool" ? { toolName: name } : { type: TOOL_PREFIX + name };
  return { ...block, ...named, toolCallId: id, ...(!sameJson(inputOf(block), input) && { input }) };
}

function withResult(block: JsonObject, { content, isError }: ResultPart): JsonObject {
  // The outcome of a call that the person refused is known.
  if (own(block.approval, "approved") === false) return { ...block, state: "output-denied" };
  const ended: JsonObject = isError
    ? { ...block, state: "output-error", errorText: content }
    : { ...block, state: "output-available", output: content };
  // The SDK's schema lets a part that has ended keep only an approval that was granted.
  if (own(ended.approval, "approved") !== true) delete ended.approval;
  return ended;
}

function write({ role, parts, stored, newId }: NewEntry & Pick<EntryWriting, "newId">): JsonObject {
  const message: JsonObject = stored ? { ...stored } : { id: newId };
  const blocks: unknown[] = [];
  let lastCall = -1;
  for (const part of parts) {
    if (part.type === "call") {
      lastCall = blocks.length;
      blocks.push(writeCall(part));
    } else if (part.type === "result") {
      // A result that was stored is in its call's part already.
      if (part.stored === undefined) blocks[lastCall] = withResult(blocks[lastCall] as JsonObject, part);
    } else if (part.path[0] === "metadata") {
      message.metadata = part.stored;
    } else if (part.type !== "note" || !part.approval) {
      blocks.push(writePlainPart(part));
    }
  }
  return { ...message, role, parts: blocks };
}

const SPELLING: NewSpelling = {
  results: "inline",
  media: (media) => ({ type: "file", mediaType: media.mediaType, url: urlOf(media) }),
  // The SDK refuses a part of the type `tool-NAME` if the application has no such tool.
  call: () => ({ type: "dynamic-tool", state: "input-available" }),
};

function create({ id, messages }: Conversation): NewHistory {
  const document = messages
    .flatMap((message) => newEntries(message, SPELLING))
    .map(({ role, parts }, index) => {
      const stepStart: WrittenPart = { type: "note", path: [], stored: { type: "step-start" }, changed: false };
      return write({ role, parts: role === "assistant" ? [stepStart, ...parts] : parts, newId: `${id}-${index}` });
    });
  return { document };
}

const exampleCall = { type: "tool-bash", toolCallId: "call_1", input: { command: "ls" } };

/** A list of the Vercel AI SDK's `UIMessage`s, in versions 5 to 7. */
export const aiSdkUi: HistoryFormat = {
  name: "ai-sdk-ui",
  bodyField: "messages",
  // One message holds many steps, and some servers give each step's call the same id.
  traits: { results: "inline", levels: { ...AI_SDK_LEVELS, "invalid-id": "warning" } },
  examples: roundExamples(
    { id: "m1", role: "user", parts: [{ type: "text", text: "List the files." }] },
    { id: "m2", role: "assistant", parts: [{ ...exampleCall, state: "input-available" }] },
    { id: "m2", role: "assistant", parts: [{ ...exampleCall, state: "output-available", output: "a.txt" }] },
  ),
  recognises: ({ role, parts }) =>
    role === "assistant" &&
    Array.isArray(parts) &&
    parts.some((block) => isToolPart(block) || typeOf(block) === "step-start"),
  read({ role, parts, metadata }) {
    if (role !== "user" && role !== "assistant" && role !== "system") return undefined;
    if (!Array.isArray(parts) || !parts.every(typeOf)) return undefined;
    const read = readParts(parts, role === "assistant");
    if (isRecord(metadata)) read.push({ type: "note", path: ["metadata"] });
    return { role, parts: read };
  },
  write,
  create,
  capacity: AI_SDK_CAPACITY,
};
