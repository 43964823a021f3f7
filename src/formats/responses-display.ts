import type { Entry } from "../conversation/entry";
import { own, type JsonObject } from "../json/record";
import { readItem } from "./responses-reading";
import { textBlock } from "./stored-fields";

/** How a timeline shows the items whose parts would show as raw JSON: notes, and outputs that are lists of blocks. */
export function displayItem(item: JsonObject): Entry | undefined {
  const part = readItem(item)?.parts[0];
  if (part?.type === "note") {
    const subtype = "output" in item ? "output" : item.type;
    return { type: "system", subtype, content: shownContent(item.output ?? item.name ?? item.id ?? "") };
  }
  if (part?.type !== "result" || part.server) return undefined;
  const result = { type: "tool_result", tool_use_id: part.id, content: shownContent(part.content) };
  return { type: "user", message: { content: [result] } };
}

function shownContent(content: unknown): unknown {
  if (!Array.isArray(content)) return content;
  return content.map((block) => {
    const text = own(block, "text");
    if (typeof text === "string") return textBlock(text);
    return own(block, "type") === "input_image" ? { type: "image" } : block;
  });
}
