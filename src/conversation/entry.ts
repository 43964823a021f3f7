import { isRecord, nonEmpty, own, type JsonObject } from "../json/record";

/**
 * One line of a conversation, as Claude Code writes it. The known types are `user`, `assistant`, `attachment`,
 * `progress` and `system`; any other, and any malformed entry, passes through every function untouched.
 */
export interface Entry {
  /** The kind of entry. */
  type?: string;
  /** The entry's own id. */
  uuid?: string;
  /** Every other field is kept as it is. */
  [field: string]: unknown;
}

/** The content of a user's or an assistant's message, in whatever shape it has. */
export function contentOf(entry: unknown): unknown {
  if (!isRecord(entry) || (entry.type !== "user" && entry.type !== "assistant")) return undefined;
  return isRecord(entry.message) ? entry.message.content : undefined;
}

/** The blocks of one type in an entry of one type. */
export function blocksOf(entry: unknown, entryType: string, blockType: string): JsonObject[] {
  const content = contentOf(entry);
  if (!Array.isArray(content) || (entry as Entry).type !== entryType) return [];
  return content.filter((block): block is JsonObject => isRecord(block) && block.type === blockType);
}

/** The id of an assistant entry's first call. */
export function callIdOf(entry: unknown): string | undefined {
  return nonEmpty(blocksOf(entry, "assistant", "tool_use")[0]?.id);
}

/** The id of the call that a user entry's first result answers. */
export function resultIdOf(entry: unknown): string | undefined {
  return nonEmpty(blocksOf(entry, "user", "tool_result")[0]?.tool_use_id);
}

/** The attachment, if the entry is a hook attachment. */
export function hookAttachmentOf(entry: unknown): JsonObject | undefined {
  if (!isRecord(entry) || entry.type !== "attachment" || !isRecord(entry.attachment)) return undefined;
  return nonEmpty(entry.attachment.type)?.startsWith("hook_") ? entry.attachment : undefined;
}

/** Whether the entry is the result of a call that was interrupted. */
export function wasInterrupted({ toolCallEnded, toolDenialKind }: Entry): boolean {
  return toolDenialKind === "interrupted" || (typeof toolCallEnded === "string" && toolCallEnded.startsWith("stopped"));
}

/** What an entry is to a tool call. */
export type CallRole = "call" | "result" | "hook" | "hookProgress" | "progress";

/** An entry's tie to a tool call. */
export interface CallLink {
  role: CallRole;
  id: string;
  hookEvent?: string;
}

/** The call that a split entry belongs to, if any. */
export function callLinkOf(entry: unknown): CallLink | undefined {
  const link = (role: CallRole, id: unknown, hookEvent?: unknown) =>
    nonEmpty(id) === undefined ? undefined : { role, id: id as string, hookEvent: nonEmpty(hookEvent) };
  if (!isRecord(entry)) return undefined;
  switch (entry.type) {
    case "assistant":
      return link("call", callIdOf(entry));
    case "user":
      return link("result", resultIdOf(entry));
    case "progress":
      return own(entry.data, "type") === "hook_progress"
        ? link("hookProgress", entry.parentToolUseID, own(entry.data, "hookEvent"))
        : link("progress", entry.parentToolUseID);
    default: {
      const hook = hookAttachmentOf(entry);
      return link("hook", hook?.toolUseID, hook?.hookEvent);
    }
  }
}
