import { isRecord, own, type JsonObject } from "../json/record";
import {
  asBlocks,
  cleaned,
  idOf,
  isBlank,
  isBlankBlock,
  labelled,
  outcomeOf,
  standIn,
  textBlock,
} from "./history/blocks";
import type { Dialect, Format } from "./history/format";
import { Outcome, Part, type Item } from "./history/view";

const CONTENT_TYPES = ["image", "document", "search_result", "thinking"];

/** What a block of this type is, if it is a call or a result. */
export function toolKindOf(
  type: unknown,
  role: unknown,
): "call" | "result" | "serverCall" | "serverResult" | undefined {
  if (type === "tool_result") return "result";
  if (role !== "assistant" || type === "text" || typeof type !== "string") return undefined;
  if (type === "tool_use") return "call";
  if (type === "server_tool_use" || type === "mcp_tool_use") return "serverCall";
  return type.endsWith("_tool_result") ? "serverResult" : undefined;
}

/** The outcome of a result's block, a server tool's too. */
export function outcomeOfBlock({ type, content, is_error }: JsonObject): Outcome {
  if (type === "tool_result") return outcomeOf(content, is_error === true);
  return is_error === true || String(own(content, "type")).endsWith("_error") ? Outcome.Error : Outcome.Success;
}

function readBlock(block: unknown, item: Item, index: number): Part {
  if (!isRecord(block)) return new Part("unknown", item, index);
  const { type } = block;
  if (type === "text") return new Part(isBlank(block.text) ? "emptyText" : "content", item, index);
  const kind = toolKindOf(type, item.role);
  if (kind === "call" || kind === "serverCall") {
    const part = new Part(kind, item, index, idOf(block.id));
    if (kind === "call" && !isRecord(block.input)) part.flaws = { cutOff: true };
    return part;
  }
  if (kind) {
    const part = new Part(kind, item, index, idOf(block.tool_use_id));
    part.outcome = outcomeOfBlock(block);
    if (kind === "result" && Array.isArray(block.content) && block.content.some(isBlankBlock))
      part.flaws = { emptyText: true };
    return part;
  }
  if (type === "redacted_thinking" || (type === "thinking" && block.signature))
    return new Part("signedThinking", item, index);
  return new Part(CONTENT_TYPES.includes(type as string) ? "content" : "unknown", item, index);
}

function writePart(part: Part, blockOf: (part: Part) => JsonObject): unknown[] {
  const { edit, id, kind } = part;
  if (edit?.text !== undefined) {
    if (kind === "serverResult") return [failedServerResult(blockOf(edit.call!), edit.text)];
    return [
      kind === "result"
        ? { type: "tool_result", tool_use_id: id, content: edit.text, is_error: true }
        : textBlock(edit.text),
    ];
  }
  const block = cleaned(blockOf(part), part);
  if (!edit) return [block];
  if (edit.label)
    return labelled(edit.label, block.type === "tool_result" ? block.content : JSON.stringify(block.content));
  return [
    {
      ...block,
      ...(edit.renamed && { [kind === "call" ? "id" : "tool_use_id"]: id }),
      ...(edit.standIn && { input: standIn(block.input) }),
      ...(edit.noEmptyText && { content: asBlocks(block.content).filter((inner) => !isBlankBlock(inner)) }),
    },
  ];
}

/** Each server tool has a result type of its own. */
function failedServerResult({ type, id, name }: JsonObject, text: string): JsonObject {
  if (type === "mcp_tool_use")
    return { type: "mcp_tool_result", tool_use_id: id, is_error: true, content: [textBlock(text)] };
  const result = `${String(name).replace(/^(tool_search)_tool.*/, "$1")}_tool_result`;
  return { type: result, tool_use_id: id, content: { type: `${result}_error`, error_code: "unavailable" } };
}

/** Messages as the Anthropic Messages API takes them. */
export const anthropicDialect: Dialect = {
  read({ role, content }, item) {
    if (role !== "user" && role !== "assistant") return;
    item.role = role;
    item.parts =
      Array.isArray(content) && content.length > 0
        ? content.map((block, index) => readBlock(block, item, index))
        : [new Part(content == null || Array.isArray(content) || isBlank(content) ? "emptyText" : "content", item, -1)];
  },
  callOf: ({ content }, { block }) => (content as { name: unknown; input: unknown }[])[block]!,
  sentOf: ({ content }, { block }) => (block < 0 ? content : (content as unknown[])[block]),
  pathOf: ({ block }) => (block < 0 ? ".content" : `.content[${block}]`),
  write(item, messageOf) {
    const blockOf = ({ source, block }: Part) => asBlocks(messageOf(source).content)[Math.max(0, block)] as JsonObject;
    const message = item.index < 0 ? { role: item.role } : messageOf(item);
    const content = item.parts.flatMap((part) => writePart(part, blockOf));
    const staysString =
      typeof message.content === "string" && content.length === 1 && item.parts[0]!.kind === "content";
    return { ...message, content: staysString ? own(content[0], "text") : content };
  },
};

/** A list of Anthropic messages. */
export const anthropic: Format = {
  name: "anthropic",
  dialect: anthropicDialect,
  traits: { mergesAnswers: true, sharesResults: true, strictIds: true },
  recognises: ({ content }) =>
    Array.isArray(content) &&
    content.some(
      (block) =>
        /tool_(use|result)$|^(image|document|redacted_thinking)$/.test(String(own(block, "type"))) &&
        !own(block, "mimeType"),
    ),
  messageOf: (entry) => entry,
  entryWith: (message) => message,
};
