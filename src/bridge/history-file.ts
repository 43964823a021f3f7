import { randomUUID } from "node:crypto";
import type { ClaudeMessage } from "./claude-content";

/** A history as the file that the CLI resumes from. */
export function transcriptOf(history: readonly ClaudeMessage[]): string {
  const [sessionId, timestamp] = [randomUUID(), new Date().toISOString()];
  const uuids = history.map(() => randomUUID());
  const lines = history.map((message, index) => ({
    type: message.role,
    uuid: uuids[index],
    parentUuid: uuids[index - 1] ?? null,
    sessionId,
    timestamp,
    // The CLI merges the answers that have one id, or none.
    message: message.role === "assistant" ? { id: `msg_${uuids[index]}`, ...message } : message,
  }));
  return lines.map((line) => JSON.stringify(line) + "\n").join("");
}
