// What agents send to their hooks. Each function takes the rounds of a conversation, and yields the lines.
import { clock, CWD, uuidOf } from "./conversation.mjs";

const SHORT_OUTPUT = "export const answer = compute(question, 42);\n".repeat(20);

/** The events of one call in Claude Code's shape. A session has 100 calls. */
export function* eventsOfCall(call, hasPost) {
  const session_id = `00000000-0000-4000-8000-${String(Math.floor(call / 100)).padStart(12, "0")}`;
  const common = { session_id, transcript_path: `/home/me/.claude/projects/app/${session_id}.jsonl`, cwd: "/app" };
  const tool = {
    tool_name: "Read",
    tool_input: { file_path: `/app/src/file${call}.ts` },
    tool_use_id: `toolu_${String(call).padStart(24, "0")}`,
  };
  const result = { tool_response: { content: SHORT_OUTPUT }, duration_ms: 12 };
  yield { ...common, hook_event_name: "PreToolUse", ...tool };
  if (hasPost) yield { ...common, hook_event_name: "PostToolUse", ...tool, ...result };
  yield { ...common, hook_event_name: "PostToolBatch", tool_calls: [{ ...tool, tool_response: SHORT_OUTPUT }] };
}

/** Its outputs are shorter than the conversation's, which makes it the file with the most calls. */
export function* claudeHooks(rounds) {
  let count = 0;
  for (const { calls, answered } of rounds) {
    for (const call of calls) yield* eventsOfCall(count++, answered.includes(call));
  }
}

export function* codexHooks(rounds) {
  for (const { number, session, prompt, calls, answered, answer } of rounds) {
    const line = (hook_event_name, more) => ({
      session_id: session,
      turn_id: uuidOf(number),
      transcript_path: `/demo/home/.codex/sessions/2027/01/15/rollout-2027-01-15T08-00-00-${session}.jsonl`,
      cwd: CWD,
      hook_event_name,
      model: "gpt-5.5",
      permission_mode: "default",
      ...more,
    });
    const tool = ({ id, command }) => ({ tool_name: "Bash", tool_input: { command }, tool_use_id: id });
    yield line("UserPromptSubmit", { prompt });
    for (const call of calls) yield line("PreToolUse", tool(call));
    for (const call of answered) yield line("PostToolUse", { ...tool(call), tool_response: call.output });
    yield line("Stop", { stop_hook_active: false, last_assistant_message: answer });
  }
}

/** Gemini CLI's events have no ids, so calls and results are joined by their tool and input. */
export function* geminiHooks(rounds) {
  const now = clock();
  for (const { session, prompt, calls, answered, answer } of rounds) {
    const line = (hook_event_name, more) => ({
      session_id: session,
      transcript_path: `/demo/home/.gemini/tmp/project/chats/session-2027-01-15T08-00-${session.slice(0, 8)}.jsonl`,
      cwd: CWD,
      hook_event_name,
      timestamp: now(),
      ...more,
    });
    const tool = ({ path }) => ({ tool_name: "read_file", tool_input: { file_path: path } });
    yield line("BeforeAgent", { prompt });
    for (const call of calls) yield line("BeforeTool", tool(call));
    for (const call of answered)
      yield line("AfterTool", { ...tool(call), tool_response: { llmContent: call.output, returnDisplay: "" } });
    yield line("AfterAgent", { prompt, prompt_response: answer, stop_hook_active: false });
  }
}
