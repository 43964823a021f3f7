import { newItems } from "../../formats/responses-creating";
import type { AnsweredCall, Conversation, ConversationMessage, NewHistory } from "../../history/conversation";
import { own, type JsonObject } from "../../json/record";
import { wellFormed } from "../../json/surrogates";

// The model is sent the `response_item` lines. The picker and the history on screen are made of the `event_msg` lines.

/** The version whose lines these are. */
const CLI_VERSION = "0.177.3";

/** The tools that take bare text: patches, and the scripts of code mode. */
const CUSTOM_TOOLS = ["apply_patch", "exec"];

/** Writes a rollout from nothing. */
export function createRollout(conversation: Conversation): NewHistory {
  return { lines: linesOf(conversation) };
}

function* linesOf({ id, cwd, time, messages, model: provider = "openai" }: Conversation): Generator<JsonObject> {
  const started = new Date(time).toISOString();
  // The picker lists only the sessions whose source is interactive, and whose provider is the one in use.
  const origin = { originator: "toolpact", cli_version: CLI_VERSION, source: "cli", model_provider: provider };
  yield { timestamp: started, type: "session_meta", payload: { id, timestamp: started, cwd, ...origin } };

  let turn_id = "";
  for (const [index, message] of messages.entries()) {
    const timestamp = new Date(message.time).toISOString();
    const event = (payload: JsonObject) => ({ timestamp, type: "event_msg", payload });
    if (message.role === "user") {
      turn_id = `converted-${index}`;
      yield event({ type: "task_started", turn_id, model_context_window: null });
    }
    for (const payload of newItems(withoutErrorFlags(message), isCustom))
      yield { timestamp, type: "response_item", payload };
    yield* eventsOf(message, turn_id).map(event);
    if (messages[index + 1]?.role !== "assistant")
      yield event({ type: "task_complete", turn_id, last_agent_message: null });
  }
}

function isCustom({ name, input }: AnsweredCall): boolean {
  return CUSTOM_TOOLS.includes(name) && typeof own(input, "input") === "string" && Object.keys(input).length === 1;
}

/** An event tells of a failure, so the output keeps the words that it had. */
function withoutErrorFlags(message: ConversationMessage): ConversationMessage {
  if (message.role === "user") return message;
  const parts = message.parts.map((part) =>
    part.type === "call" && part.result.isError ? { ...part, result: { ...part.result, isError: false } } : part,
  );
  return { ...message, parts };
}

function eventsOf(message: ConversationMessage, turn_id: string): JsonObject[] {
  if (message.role === "assistant")
    return message.parts.map((part) =>
      part.type === "text" ? { type: "agent_message", message: part.text } : endEvent(part, turn_id),
    );
  const words = message.parts.map((part) => (part.type === "text" ? part.text : "[Image]"));
  return [{ type: "user_message", message: words.join("\n"), images: [] }];
}

/** How much of an output the history on screen gets. Codex shows only a few lines of it. */
const SHOWN_LENGTH = 400;

/** Codex's events for commands and patches need an exit code or the changed files, which another agent doesn't record. */
function endEvent({ id, name, input, result }: AnsweredCall, turn_id: string): JsonObject {
  const isLong = result.text.length > SHOWN_LENGTH;
  const text = isLong ? `${wellFormed(result.text.slice(0, SHOWN_LENGTH))}…` : result.text;
  return {
    type: "mcp_tool_call_end",
    call_id: id,
    turn_id,
    invocation: { server: "converted", tool: name, arguments: input },
    duration: { secs: 0, nanos: 0 },
    result: { Ok: { content: [{ type: "text", text }], isError: result.isError } },
  };
}
