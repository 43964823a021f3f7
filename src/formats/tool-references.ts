import type { ResultPart } from "../history/entry-reading";
import { isRecord, listOf, nonEmpty, own, type JsonObject } from "../json/record";
import { textBlock } from "./stored-fields";

// Anthropic's tool search answers with references, which the API replaces with the definitions in the request's `tools`.

const referredTool = (block: unknown) =>
  own(block, "type") === "tool_reference" ? nonEmpty(own(block, "tool_name")) : undefined;

/** The tools that a result's content refers to. The provider's own search keeps them in a field. */
export function toolReferencesIn(content: unknown): string[] | undefined {
  const blocks = isRecord(content) ? content.tool_references : content;
  if (!Array.isArray(blocks) || !blocks.some(referredTool)) return undefined;
  return blocks.flatMap((block) => referredTool(block) ?? []);
}

/** A result's content, with only the references that the part still has. */
export function contentWithReferences({ content, toolReferences }: ResultPart): unknown {
  if (!toolReferences || !toolReferencesIn(content)) return content;
  const stays = (block: unknown) => {
    const name = referredTool(block);
    return name === undefined || toolReferences.includes(name);
  };
  if (isRecord(content)) return { ...content, tool_references: listOf(content.tool_references).filter(stays) };
  const kept = listOf(content).filter(stays);
  return kept.length > 0 ? kept : [textBlock("The tools that were found are no longer available.")];
}

/** The names of a request's tools. Undefined where the request doesn't show them all. */
export function toolNamesOf({ model, tools }: JsonObject): string[] | undefined {
  // Messages that were saved alone say nothing of the tools that will be sent with them.
  if (model === undefined && tools === undefined) return undefined;
  const names = listOf(tools).map((tool) => nonEmpty(own(tool, "name")));
  // An entry with no name stands for a set of tools, such as those of an MCP server.
  return names.every((name) => name !== undefined) ? names : undefined;
}
