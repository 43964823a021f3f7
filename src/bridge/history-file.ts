import { randomUUID } from "node:crypto";
import type { JsonObject } from "../json/record";
import type { ClaudeMessage } from "./claude-content";

/**
 * The CLI adds "No response requested." to a file that ends on a prompt. It adds nothing after its record of a failed
 * request, and never sends that record to the model.
 */
const FAILED_REQUEST = {
  type: "assistant",
  isApiErrorMessage: true,
  message: { id: "msg_none", role: "assistant", model: "<synthetic>", content: [{ type: "text", text: "No answer." }] },
};

/**
 * How many messages of a history go into the file. The rest is the open turn, which goes over stdin. A first prompt
 * that has been answered is always in the file, since only there can the CLI's note of the date follow it.
 */
export function lengthOnFile(history: readonly ClaudeMessage[]): number {
  const lastAnswer = history.findLastIndex(
    ({ role, content }) => role === "assistant" && !content.some(({ type }) => type === "tool_use"),
  );
  if (lastAnswer >= 0) return lastAnswer + 1;
  return history.length > 1 && history[0]!.role === "user" ? 1 : 0;
}

/** A history as the file that the CLI resumes from. */
export function transcriptOf(history: readonly ClaudeMessage[]): string {
  const now = new Date();
  const entries: JsonObject[] = history.map((message) => ({
    type: message.role,
    // The CLI merges the answers that have one id, or none.
    message: message.role === "assistant" ? { id: `msg_${randomUUID()}`, ...message } : message,
  }));
  // The first process noted the date after the first prompt. Noted anywhere else, it would spoil the prompt cache.
  if (history[0]?.role === "user")
    entries.splice(1, 0, { type: "attachment", attachment: { type: "date", date: localDate(now) } });
  if (history.at(-1)?.role === "user") entries.push(FAILED_REQUEST);

  const session = { sessionId: randomUUID(), timestamp: now.toISOString() };
  const uuids = entries.map(() => randomUUID());
  return entries
    .map((entry, index) => ({ ...entry, uuid: uuids[index], parentUuid: uuids[index - 1] ?? null, ...session }))
    .map((line) => JSON.stringify(line) + "\n")
    .join("");
}

function localDate(time: Date): string {
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
