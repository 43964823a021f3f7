import { nonEmpty, obtain, own } from "../json/record";
import { blocksOf, callLinkOf, type Entry } from "./entry";

/** What a display needs to know about each call, by the call's id. */
export interface ToolContext {
  /** The progress entries of a call, in order. */
  progressMessagesByToolUseID: Map<string, Entry[]>;
  /** The calls made in the same message, this one included. */
  siblingToolUseIDs: Map<string, Set<string>>;
  /** How many hooks started, by hook event. */
  inProgressHookCounts: Map<string, Map<string, number>>;
  /** How many hook attachments came, by hook event. */
  resolvedHookCounts: Map<string, Map<string, number>>;
}

/** Indexes a conversation by tool call, in one pass. The entries may be split or not. */
export function buildToolContext(entries: readonly Entry[]): ToolContext {
  const context: ToolContext = {
    progressMessagesByToolUseID: new Map(),
    siblingToolUseIDs: new Map(),
    inProgressHookCounts: new Map(),
    resolvedHookCounts: new Map(),
  };
  const callsByMessage = new Map<unknown, Set<string>>();
  for (const entry of entries) {
    for (const block of blocksOf(entry, "assistant", "tool_use")) {
      const id = nonEmpty(block.id);
      if (id === undefined) continue;
      const siblings = obtain(callsByMessage, nonEmpty(own(entry.message, "id")) ?? entry, () => new Set());
      context.siblingToolUseIDs.set(id, siblings.add(id));
    }
    const link = callLinkOf(entry);
    if (!link) continue;
    if (entry.type === "progress") obtain(context.progressMessagesByToolUseID, link.id, () => []).push(entry);
    if (link.hookEvent !== undefined) {
      const byCall = link.role === "hook" ? context.resolvedHookCounts : context.inProgressHookCounts;
      const counts = obtain(byCall, link.id, () => new Map());
      counts.set(link.hookEvent, (counts.get(link.hookEvent) ?? 0) + 1);
    }
  }
  return context;
}
