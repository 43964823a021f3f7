import type { EntryReading } from "../../history/entry-reading";
import { listOf, nonEmpty, own, type JsonObject } from "../../json/record";

// Two kinds of line change what Codex sends of the lines before them: a compaction and a rollback.

/** How the messages start that Codex itself adds in the user's name. */
const CONTEXT =
  /^\s*(# AGENTS\.md instructions|<(environment_context|user_instructions|skill|user_shell_command|turn_aborted|subagent_notification|recommended_plugins|goal_context|hook_prompt|codex_internal_context|external_\w+)[ >]|Warning: (The maximum number of unified exec|apply_patch was requested via|Your account was flagged))/;

/** Codex closes what it opens, so a prompt that only starts like its context is the user's. A marker alone says nothing. */
const WHOLE_CONTEXT = /<\/\w+>\s*$|^\s*(Warning: |(<\w+>|# AGENTS\.md instructions( for \S+)?)\s*$)/;

const isContext = (text: string) => CONTEXT.test(text) && WHOLE_CONTEXT.test(text);

/** Whether an item starts one of the turns that a rollback counts. */
export function startsTurn({ type, role, content }: JsonObject): boolean {
  if (type === "agent_message") return true;
  return role === "user" && !listOf(content).some((block) => isContext(String(own(block, "text"))));
}

/** Of those messages, the ones that tell what the user or a subagent has done. */
const WORK = /^\s*<(user_shell_command|subagent_notification)[ >]/;

/** Codex puts each image of a prompt between two such blocks. */
const IMAGE_TAG = /^(<image( name=.*)?>|<\/image>)$/;

/** Marks what Codex itself has put in a message. */
export function markContext(reading: EntryReading, { role }: JsonObject): void {
  if (role === "developer" || role === "system") reading.injected = true;
  if (role !== "user") return;
  for (const part of reading.parts)
    if (part.type === "text" && (IMAGE_TAG.test(part.text) || (isContext(part.text) && !WORK.test(part.text))))
      part.withoutContext = "";
}

/** What a compaction leaves. After one with no `replacement_history`, Codex sends the earlier prompts and the summary. */
export function readCompaction(line: JsonObject): EntryReading {
  if (own(line.payload, "replacement_history") != null)
    return { parts: [], restarts: { holds: replacementLines(line) } };
  return { parts: [], restarts: { keepsPrompts: true }, summary: nonEmpty(own(line.payload, "message")) };
}

/** The items of a compaction's `replacement_history`, each as the line that would hold it. */
function replacementLines({ timestamp, payload }: JsonObject): JsonObject[] {
  const metadata = listOf(own(payload, "replacement_history_metadata"));
  return listOf(own(payload, "replacement_history")).map((item, index) => ({
    timestamp,
    type: "response_item",
    payload: item,
    ...(metadata[index] != null && { metadata: metadata[index] }),
  }));
}

/** A compaction whose `replacement_history` has the items of these lines. */
export function withReplacement(compaction: JsonObject, lines: readonly JsonObject[]): JsonObject {
  const payload: JsonObject = {
    ...(compaction.payload as JsonObject),
    replacement_history: lines.map((line) => ("payload" in line ? line.payload : line)),
  };
  // The two lists are matched by position, so they must stay of one length.
  if (Array.isArray(payload.replacement_history_metadata))
    payload.replacement_history_metadata = lines.map(({ metadata }) => metadata ?? { client_authored: false });
  return { ...compaction, payload };
}
