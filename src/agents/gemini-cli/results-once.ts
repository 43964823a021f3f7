// Gemini CLI stores a result in its call's `result` and, in newer versions, again in a user's message. It sends the
// latter, and makes up for what that lacks from the former. This does the same, so that each result is in one place.

import type { ReplayedEntry } from "../../history/edit-log";
import { obtain, type JsonObject } from "../../json/record";
import { callsOf, listedCalls, partsIn, responseIn } from "./messages";

/** The messages, with each result once, in a user's message after its call. */
export function withResultsOnce<Message extends ReplayedEntry>(messages: readonly Message[]): Message[] {
  const rounds: Message[][] = [];
  for (const message of messages) {
    if (message.entry.type === "gemini" || rounds.length === 0) rounds.push([]);
    rounds.at(-1)!.push(message);
  }
  return rounds.flatMap((round) => (round[0]!.entry.type === "gemini" ? settled(round) : round));
}

/** Takes an answer and what follows it, up to the next. */
function settled<Message extends ReplayedEntry>(round: Message[]): Message[] {
  const answer = round[0]!;
  const madeUpId = `${String(answer.entry.id)}_response`;
  const endTime = listedCalls(answer.entry).at(-1)?.timestamp ?? answer.entry.timestamp;
  const callCounts = new Map<unknown, number>();
  for (const { id } of callsOf(answer.entry)) callCounts.set(id, (callCounts.get(id) ?? 0) + 1);
  const responseCounts = new Map<unknown, number>();

  /** Counts a response. Some versions record it once more at each resume. */
  function isNew(part: unknown): boolean {
    const response = responseIn(part);
    if (!response) return true;
    const id = response.id || undefined;
    const count = obtain(responseCounts, id, () => 0);
    responseCounts.set(id, count + 1);
    return id === undefined || count < (callCounts.get(id) ?? 1);
  }

  const messages = round.flatMap((stored) => {
    if (stored.entry.type !== "user") return stored;
    // A resume records the message that it made up with its own time, which is not when the calls ended.
    const message =
      stored.entry.id === madeUpId ? { ...stored, entry: { ...stored.entry, timestamp: endTime } } : stored;
    const parts = partsIn(message.entry.content);
    const kept = parts.filter(isNew);
    if (kept.length === parts.length) return message;
    return kept.length > 0 ? withContent(message, kept) : [];
  });
  const unrecorded = listedCalls(answer.entry).filter(
    ({ id, result }) => result && !responseCounts.has(id || undefined),
  );
  const missing = unrecorded.flatMap(resultParts).filter(isNew);
  if (missing.length === 0) return messages;

  const at = messages.findIndex(({ entry }) => entry.type === "user" && partsIn(entry.content).some(responseIn));
  const holder = messages[at];
  if (holder) return messages.with(at, withContent(holder, [...partsIn(holder.entry.content), ...missing]));
  const entry = { id: madeUpId, timestamp: endTime, type: "user", content: missing };
  return messages.toSpliced(1, 0, { ...answer, entry });
}

function withContent<Message extends ReplayedEntry>(message: Message, content: unknown[]): Message {
  return { ...message, entry: { ...message.entry, content } };
}

function resultParts({ id, name, result, status }: JsonObject): readonly unknown[] {
  if (typeof result !== "string") return partsIn(result);
  const key = status === "error" || status === "cancelled" ? "error" : "output";
  return [{ functionResponse: { id, name, response: { [key]: result } } }];
}
