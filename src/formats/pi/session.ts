import { deriveUuid } from "../../conversation/derive-uuid";
import { isRecord, own } from "../../json/record";
import type { Follower, Format } from "../history/format";
import { linkOf, Tree } from "../history/parent-chain";
import type { Item } from "../history/view";
import { piDialect } from "./messages";

/** pi sends the branch of the last entry, from the first entry that its last compaction kept. Version 1 has no ids. */
function follower(): Follower {
  const tree = new Tree();
  const linear: Item[] = [];
  const compactions = new Map<Item, unknown>();
  return {
    add(entry, item) {
      if (entry.type === "session") return;
      if (entry.type === "compaction") compactions.set(item, entry.firstKeptEntryId ?? entry.firstKeptEntryIndex);
      item.link = "parentId" in entry ? linkOf(entry.id, entry.parentId) : undefined;
      if (item.link) tree.add(item);
      else linear.push(item);
    },
    follow() {
      if (tree.items.length === 0) {
        const [compaction, kept] = [...compactions].at(-1) ?? [];
        return {
          items: linear.filter(({ index }) => index >= (typeof kept === "number" ? kept : (compaction?.index ?? 0))),
          faults: [],
        };
      }
      let start: Item | undefined;
      const isStart = (item: Item) =>
        (start ??= compactions.has(item) ? (tree.get(compactions.get(item) as string) ?? item) : undefined) === item;
      // To edit the first prompt starts a second root.
      return tree.walk(
        tree.items.at(-1),
        isStart,
        ({ role, parts }) => role !== "assistant" && parts[0]?.kind !== "result",
      );
    },
  };
}

/** A pi session file, versions 1 to 3, or a list of pi's messages. */
export const piSession: Format = {
  name: "pi",
  dialect: piDialect,
  traits: { isTranscript: true, fillsMissingResults: true },
  recognises: ({ type, role, id, message, content }) =>
    (type === "session" && typeof id === "string") ||
    (type === "message" && isRecord(message)) ||
    role === "toolResult" ||
    (Array.isArray(content) && content.some((block) => own(block, "type") === "toolCall")),
  messageOf(entry) {
    if (entry.type === undefined) return entry;
    if (entry.type === "message") return isRecord(entry.message) ? entry.message : undefined;
    // pi sends these as a user's words.
    return entry.type === "custom_message" || entry.type === "branch_summary" ? { role: "custom" } : undefined;
  },
  entryWith(message, like, id) {
    if (like.type === undefined) return message;
    if (id !== undefined)
      return { type: "message", ...("parentId" in like && { id, parentId: null }), timestamp: like.timestamp, message };
    return { ...like, message };
  },
  follower,
  tree: { parentField: "parentId", newId: (seed) => deriveUuid(seed).slice(0, 8) },
};
