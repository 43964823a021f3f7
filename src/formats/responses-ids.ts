import type { ItemId } from "../history/entry-reading";
import { nonEmpty, type JsonObject } from "../json/record";

/** What the API expects an item's id to start with, by the item's type. */
const PREFIXES = new Map<unknown, string>([
  ["message", "msg"],
  ["reasoning", "rs"],
  ["function_call", "fc"],
  ["function_call_output", "fc"],
  ["custom_tool_call", "ctc"],
  ["custom_tool_call_output", "ctco"],
  ["tool_search_call", "tsc"],
  ["tool_search_output", "tso"],
  ["web_search_call", "ws"],
  ["image_generation_call", "ig"],
  ["code_interpreter_call", "ci"],
  ["compaction", "cmp"],
]);

/** The items that the API's schema takes only with an id. */
const NEEDS_ID: unknown[] = [
  "web_search_call",
  "file_search_call",
  "image_generation_call",
  "code_interpreter_call",
  "computer_call",
  "local_shell_call",
  "mcp_call",
  "mcp_list_tools",
  "program",
  "program_output",
];

/** The items whose `id` names another item, or is named by one, so that it can't change alone. */
const LINKS_BY_ID: unknown[] = ["item_reference", "local_shell_call_output", "mcp_approval_request"];

/** An item's own id, with what the Responses API asks of it. */
export function itemIdOf(item: JsonObject): ItemId | undefined {
  const id = nonEmpty(item.id);
  const type = item.type ?? "message";
  if (id === undefined || LINKS_BY_ID.includes(type)) return undefined;
  return { id, prefix: PREFIXES.get(type) ?? "", isRequired: NEEDS_ID.includes(type) };
}

/** An item with the id that a repair has given it, or with none for null. */
export function withItemId(item: JsonObject, id: string | null | undefined): JsonObject {
  if (id === undefined) return item;
  const changed: JsonObject = { ...item, id };
  if (id === null) delete changed.id;
  return changed;
}
