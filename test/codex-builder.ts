// The abstract history of history-builders.ts, as a Codex rollout.
import { buildResponses } from "./responses-builder";

const timestamp = "2026-01-01T00:00:00.000Z";

/** Items as the lines of a rollout, with events among them. */
export const rolloutOf = (items) =>
  [
    { type: "session_meta", payload: { id: "s" } },
    ...items.flatMap((payload, index) => [
      { type: "response_item", payload },
      ...(index % 3 ? [] : [{ type: "event_msg", payload: { type: "token_count" } }]),
    ]),
  ].map((line, ordinal) => ({ timestamp, ordinal, ...line }));

export const buildCodex = (messages) => rolloutOf(buildResponses(messages));

/** The layout before September 2025. */
export const buildOldCodex = (messages) => [
  { id: "s", timestamp, instructions: null },
  ...buildResponses(messages).flatMap((item) => [{ record_type: "state" }, item]),
];
