import { newMessages } from "../../formats/anthropic";
import type { Conversation } from "../../history/conversation";
import type { JsonObject } from "../../json/record";

/** The lines of a new transcript. */
export function* newTranscript({ id: sessionId, cwd, messages }: Conversation): Generator<JsonObject> {
  let parentUuid: string | null = null;
  let count = 0;
  for (const said of messages) {
    const timestamp = new Date(said.time).toISOString();
    for (const message of newMessages(said)) {
      const uuid = sessionId.slice(0, 24) + (++count).toString(16).padStart(12, "0");
      // The CLI merges the answers that have one id, or none.
      if (message.role === "assistant") message.id = `msg_${sessionId.slice(0, 8)}_${count}`;
      yield { parentUuid, isSidechain: false, type: message.role, message, uuid, timestamp, cwd, sessionId };
      parentUuid = uuid;
    }
  }
}
