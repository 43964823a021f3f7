import { closeSync, openSync, writeSync } from "node:fs";

const CODE = "export const answer = compute(question, 42);\n".repeat(20);

/** The events of one call in Claude Code's shape. A session has 100 calls, and one call in 1,000 gets no post. */
export function* eventsOfCall(call) {
  const session_id = `00000000-0000-4000-8000-${String(Math.floor(call / 100)).padStart(12, "0")}`;
  const common = { session_id, transcript_path: `/home/me/.claude/projects/app/${session_id}.jsonl`, cwd: "/app" };
  const tool = {
    tool_name: "Read",
    tool_input: { file_path: `/app/src/file${call}.ts` },
    tool_use_id: `toolu_${String(call).padStart(24, "0")}`,
  };
  yield { ...common, hook_event_name: "PreToolUse", ...tool };
  if (call % 1000 !== 7)
    yield { ...common, hook_event_name: "PostToolUse", ...tool, tool_response: { content: CODE }, duration_ms: 12 };
  yield { ...common, hook_event_name: "PostToolBatch", tool_calls: [{ ...tool, tool_response: CODE }] };
}

/** Writes a hook log of at least this many bytes. */
export function writeHookLog(file, bytes) {
  const descriptor = openSync(file, "w");
  let written = 0;
  for (let call = 0; written < bytes; call++) {
    const lines = Array.from(eventsOfCall(call), (event) => JSON.stringify(event) + "\n");
    written += writeSync(descriptor, lines.join(""));
  }
  closeSync(descriptor);
}
