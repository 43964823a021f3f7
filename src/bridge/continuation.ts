import { hash } from "node:crypto";
import { obtain } from "../json/record";
import { claudeContent, combineResults, type CallResult, type ClaudeMessage } from "./claude-content";
import type { AssistantMessage, HostMessage, ToolCallBlock, ToolResultMessage } from "./host-message";
import { MAX_RESULT_CHARS } from "./offered-tools";
import { callsOf } from "./replay";

/** What a process has seen: its settings, the history, and its own last answer. */
export interface Seen {
  settings: string;
  history: string[];
  calls: ToolCallBlock[];
}

/** What a process needs for its next turn: the results of its calls, or a prompt. */
export type Continuation = { results: Map<string, CallResult> } | { prompt: ClaudeMessage };

/** Notes what a process has seen after a turn. */
export function seenAfter(settings: string, messages: readonly HostMessage[], answer: AssistantMessage): Seen {
  return { settings, history: [...messages, answer].map(fingerprint), calls: callsOf(answer) };
}

/** Undefined where the process can't simply go on, and the history must be replayed into a new one. */
export function continuationOf(
  seen: Seen,
  settings: string,
  messages: readonly HostMessage[],
): Continuation | undefined {
  const added = messages.slice(seen.history.length);
  if (
    settings !== seen.settings ||
    added.length === 0 ||
    seen.history.some((print, index) => print !== fingerprint(messages[index]!))
  )
    return undefined;
  if (seen.calls.length === 0) {
    const content = added.flatMap((message) => claudeContent(message.content));
    return content.length > 0 && added.every(({ role }) => role === "user")
      ? { prompt: { role: "user", content } }
      : undefined;
  }
  const byId = new Map(
    added.map((message) => [(message as ToolResultMessage).toolCallId, message as ToolResultMessage]),
  );
  if (added.length !== seen.calls.length || !seen.calls.every(({ id }) => byId.has(id))) return undefined;
  const groups = new Map<string, ToolCallBlock[]>();
  for (const call of seen.calls) obtain(groups, call.original!.id, () => []).push(call);
  const results = new Map([...groups].map(([id, calls]) => [id, combineResults(calls, (call) => byId.get(call.id))]));
  return [...results.values()].every(survivesMcp) ? { results } : undefined;
}

/** Over MCP, CLI 2.1.358 keeps only an error's text, and cuts that at 10,000 characters. A replayed result stays whole. */
function survivesMcp({ content, isError }: CallResult): boolean {
  const size = content.reduce((sum, block) => sum + String(block.text ?? "").length + 1, 0);
  return isError ? size < 10_000 && content.every(({ type }) => type === "text") : size < MAX_RESULT_CHARS;
}

/** Hosts store an answer in their own ways, so only its words and its calls' ids count. */
function fingerprint(message: HostMessage): string {
  const essence =
    message.role === "assistant"
      ? [
          claudeContent([message.content].flat().filter((block) => block?.type === "text" && !block.settled)),
          callsOf(message).map(({ id }) => id),
        ]
      : [claudeContent(message.content), message.role === "toolResult" && [message.toolCallId, message.isError]];
  return hash("sha1", JSON.stringify([message.role, essence]));
}
