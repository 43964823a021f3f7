// What agents print when they run with JSON output. Each function takes the rounds of a conversation, and yields the lines.
import { clock, CWD, deltasOf, uuidOf } from "./conversation.mjs";
import { piMessages } from "./sessions.mjs";

export function* claudeStream(rounds) {
  const now = clock();
  const usage = { input_tokens: 100, output_tokens: 20 };
  let count = 0;
  for (const { number, session, startsSession, calls, answered, answer } of rounds) {
    const line = (type, more) => ({ type, ...more, session_id: session, uuid: uuidOf(count++), timestamp: now() });
    const says = (block) => {
      const message = { id: `msg_${number}`, type: "message", role: "assistant", model: "claude", content: [block] };
      return line("assistant", { message: { ...message, stop_reason: null, usage }, parent_tool_use_id: null });
    };
    if (startsSession) yield line("system", { subtype: "init", cwd: CWD, tools: ["Bash", "Read"], model: "claude" });
    for (const { id, path } of calls) yield says({ type: "tool_use", id, name: "Read", input: { file_path: path } });
    for (const { id, path, output: content } of answered) {
      yield line("user", {
        message: { role: "user", content: [{ tool_use_id: id, type: "tool_result", content }] },
        parent_tool_use_id: null,
        tool_use_result: { type: "text", file: { filePath: path, content } },
      });
    }
    yield says({ type: "text", text: answer });
    yield line("result", { subtype: "success", is_error: false, duration_ms: 1500, result: answer, usage });
  }
}

export function* codexStream(rounds) {
  for (const { number, session, startsSession, calls, answered, answer } of rounds) {
    const item = (call, aggregated_output, exit_code, status) => ({
      id: `item_${number * 3 + calls.indexOf(call)}`,
      type: "command_execution",
      command: `/bin/bash -lc '${call.command}'`,
      aggregated_output,
      exit_code,
      status,
    });
    if (startsSession) yield { type: "thread.started", thread_id: session };
    yield { type: "turn.started" };
    for (const call of calls) yield { type: "item.started", item: item(call, "", null, "in_progress") };
    for (const call of answered) yield { type: "item.completed", item: item(call, call.output, 0, "completed") };
    yield { type: "item.completed", item: { id: `item_${number * 3 + 2}`, type: "agent_message", text: answer } };
    yield { type: "turn.completed", usage: { input_tokens: 100, cached_input_tokens: 9000, output_tokens: 20 } };
  }
}

export function* geminiStream(rounds) {
  const now = clock();
  const line = (type, more) => ({ type, timestamp: now(), ...more });
  const tool_name = "run_shell_command";
  for (const { session, startsSession, prompt, calls, answered, answer } of rounds) {
    if (startsSession) yield line("init", { session_id: session, model: "gemini-2.5-pro" });
    yield line("message", { role: "user", content: prompt });
    for (const { id, command } of calls)
      yield line("tool_use", { tool_name, tool_id: `${tool_name}__${id}`, parameters: { command } });
    for (const { id, output } of answered)
      yield line("tool_result", { tool_id: `${tool_name}__${id}`, status: "success", output });
    for (const content of deltasOf(answer)) yield line("message", { role: "assistant", content, delta: true });
    yield line("result", { status: "success", stats: { total_tokens: 9120, duration_ms: 1500, tool_calls: 2 } });
  }
}

/** pi repeats each message at its start and its end, and at the end of its turn and of the run. */
export function* piStream(rounds) {
  const whole = (message) => ["message_start", "message_end"].map((type) => ({ type, message }));
  for (const round of rounds) {
    const { asks, acts, results, answers } = piMessages(round);
    if (round.startsSession) yield { type: "session", version: 3, id: round.session, cwd: CWD };
    yield* [{ type: "agent_start" }, { type: "turn_start" }, ...whole(asks), ...whole(acts)];
    for (const { id, name, arguments: args } of acts.content)
      yield { type: "tool_execution_start", toolCallId: id, toolName: name, args };
    for (const message of results) {
      const { toolCallId, toolName, content, isError } = message;
      yield { type: "tool_execution_end", toolCallId, toolName, result: { content }, isError };
      yield* whole(message);
    }
    yield { type: "turn_end", message: acts, toolResults: results };
    yield* [{ type: "turn_start" }, { type: "message_start", message: answers }];
    for (const delta of deltasOf(round.answer))
      yield { type: "message_update", assistantMessageEvent: { type: "text_delta", contentIndex: 0, delta } };
    yield { type: "message_end", message: answers };
    yield { type: "turn_end", message: answers, toolResults: [] };
    yield { type: "agent_end", messages: [asks, acts, ...results, answers] };
  }
}
