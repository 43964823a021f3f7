// The files in which agents keep a session. Each function takes the rounds of a conversation, and yields the lines.
import { clock, CWD, uuidOf } from "./conversation.mjs";

/** Claude Code writes a line for each block, and each output twice. Parallel calls fork its tree. */
export function* claudeTranscript(rounds) {
  const now = clock();
  const session = {
    isSidechain: false,
    userType: "external",
    cwd: CWD,
    sessionId: uuidOf(0),
    version: "2.1.358",
    gitBranch: "main",
  };
  const usage = {
    input_tokens: 100,
    cache_creation_input_tokens: 0,
    cache_read_input_tokens: 9000,
    output_tokens: 20,
    service_tier: "standard",
  };
  let count = 0;
  let last = null;

  function line(type, message, more, parentUuid = last) {
    last = uuidOf(++count);
    return { parentUuid, type, message: { role: type, ...message }, uuid: last, timestamp: now(), ...more, ...session };
  }

  for (const { number, prompt, calls, answered, answer } of rounds) {
    const says = (id, block) =>
      line("assistant", { id: `msg_${id}_${number}`, model: "claude", content: [block], usage });
    const uuids = new Map();
    yield line("user", { content: prompt });
    for (const { id, path } of calls) {
      yield says("calls", { type: "tool_use", id, name: "Read", input: { file_path: path } });
      uuids.set(id, last);
    }
    for (const { id, output: content } of answered) {
      const message = { content: [{ type: "tool_result", tool_use_id: id, content }] };
      yield line("user", message, { toolUseResult: { type: "text", file: { content } } }, uuids.get(id));
    }
    yield says("text", { type: "text", text: answer });
  }
}

/** A round as pi's messages, which its sessions and its events both hold. */
export function piMessages({ prompt, calls, answered, answer }) {
  const timestamp = 1.8e12;
  const text = (words) => [{ type: "text", text: words }];
  const tokens = { input: 100, output: 20, cacheRead: 9000, cacheWrite: 0 };
  const says = (content, stopReason) => ({
    role: "assistant",
    content,
    api: "anthropic-messages",
    provider: "anthropic",
    model: "claude",
    usage: { ...tokens, totalTokens: 9120, cost: { ...tokens, total: 0.01 } },
    stopReason,
    timestamp,
  });
  const blocks = calls.map(({ id, path }) => ({ type: "toolCall", id, name: "read", arguments: { path } }));
  return {
    asks: { role: "user", content: text(prompt), timestamp },
    acts: says(blocks, "toolUse"),
    results: answered.map(({ id, output }) => ({
      role: "toolResult",
      toolCallId: id,
      toolName: "read",
      content: text(output),
      isError: false,
      timestamp,
    })),
    answers: says(text(answer), "stop"),
  };
}

export function* piSession(rounds) {
  const now = clock();
  let count = 0;
  let parentId = null;
  yield { type: "session", version: 3, id: uuidOf(0), timestamp: now(), cwd: CWD };
  for (const round of rounds) {
    const { asks, acts, results, answers } = piMessages(round);
    for (const message of [asks, acts, ...results, answers]) {
      const id = uuidOf(++count).slice(0, 8);
      yield { type: "message", id, parentId, timestamp: now(), message };
      parentId = id;
    }
  }
}

/** A round as items of the Responses API, which a rollout holds too. */
export function responsesItems({ prompt, calls, answered, answer }) {
  const header = "Chunk ID: 09abb2\nWall time: 0.0722 seconds\nProcess exited with code 0\nOutput:\n";
  return {
    asks: { type: "message", role: "user", content: [{ type: "input_text", text: prompt }] },
    acts: calls.map(({ id, command }) => ({
      type: "function_call",
      name: "exec_command",
      arguments: JSON.stringify({ cmd: command }),
      call_id: id,
    })),
    results: answered.map(({ id, output }) => ({ type: "function_call_output", call_id: id, output: header + output })),
    answers: { type: "message", role: "assistant", content: [{ type: "output_text", text: answer }] },
  };
}

/** Beside what it sends, Codex writes an event for each item, and counts of tokens. */
export function* codexRollout(rounds) {
  const now = clock();
  const thread_id = uuidOf(0);
  const usage = { input_tokens: 100, cached_input_tokens: 9000, output_tokens: 20, total_tokens: 9120 };
  const info = { total_token_usage: usage, last_token_usage: usage, model_context_window: 258400 };
  let ordinal = 0;
  const line = (type, payload) => ({ timestamp: now(), ordinal: ordinal++, type, payload });
  yield line("session_meta", { id: thread_id, cwd: CWD, originator: "codex_exec", cli_version: "0.177.3" });
  for (const round of rounds) {
    const turn_id = uuidOf(round.number);
    const sent = (item) => line("response_item", { ...item, internal_chat_message_metadata_passthrough: { turn_id } });
    const completed = (item) => line("event_msg", { type: "item_completed", thread_id, turn_id, item });
    const { asks, acts, results, answers } = responsesItems(round);
    yield line("turn_context", { turn_id, cwd: CWD, approval_policy: "never", model: "gpt-5.5" });
    yield sent(asks);
    yield* acts.map(sent);
    for (const { id, command, output } of round.answered) {
      const ending = { status: "completed", aggregated_output: output, exit_code: 0 };
      yield completed({ type: "CommandExecution", id, command: ["/bin/bash", "-lc", command], ...ending });
    }
    yield* results.map(sent);
    yield line("event_msg", { type: "token_count", info });
    yield completed({ type: "AgentMessage", id: `msg_${turn_id}`, content: [{ type: "Text", text: round.answer }] });
    yield sent(answers);
    yield line("event_msg", { type: "token_count", info });
  }
}
