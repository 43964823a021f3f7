import { closeSync, openSync, writeSync } from "node:fs";
import { roundOf } from "./conversation.mjs";
import * as streams from "./event-streams.mjs";
import * as hooks from "./hook-logs.mjs";
import * as lists from "./message-lists.mjs";
import * as sessions from "./sessions.mjs";

const history = (title, lines) => ({ title, lines, isHistory: true });
const log = (title, lines) => ({ title, lines, isHistory: false });

function list(title, linesOfRound) {
  return history(title, function* (rounds) {
    for (const round of rounds) yield* linesOfRound(round);
  });
}

/** Each kind of file that the commands read line by line, by the name that selects it. */
export const FORMATS = {
  "claude-code": history("Claude Code transcript", sessions.claudeTranscript),
  pi: history("pi session", sessions.piSession),
  codex: history("Codex rollout", sessions.codexRollout),
  "claude-hooks": log("Claude Code hook log", hooks.claudeHooks),
  "codex-hooks": log("Codex hook log", hooks.codexHooks),
  "gemini-cli-hooks": log("Gemini CLI hook log", hooks.geminiHooks),
  "claude-stream": log("Claude Code stream", streams.claudeStream),
  "codex-stream": log("Codex stream", streams.codexStream),
  "gemini-cli-stream": log("Gemini CLI stream", streams.geminiStream),
  "pi-json": log("pi stream", streams.piStream),
  anthropic: list("Anthropic messages", lists.anthropic),
  "openai-chat": list("OpenAI Chat messages", lists.openaiChat),
  "openai-responses": list("OpenAI Responses items", lists.openaiResponses),
  gemini: list("Gemini contents", lists.gemini),
  bedrock: list("Bedrock messages", lists.bedrock),
  "ai-sdk": list("AI SDK messages", lists.aiSdk),
  "ai-sdk-ui": list("AI SDK UI messages", lists.aiSdkUi),
  requests: list("Anthropic requests", lists.request),
};

/** Writes whole rounds until the file has this many bytes. Gives the counts of its calls, and of those with no result. */
export function writeFormat({ lines }, file, bytes) {
  const counts = { calls: 0, unanswered: 0 };
  let size = 0;

  function* rounds() {
    for (let number = 0; size < bytes; number++) {
      const round = roundOf(number);
      counts.calls += round.calls.length;
      counts.unanswered += round.calls.length - round.answered.length;
      yield round;
    }
  }

  const descriptor = openSync(file, "w");
  const batch = Buffer.allocUnsafe(1 << 20);
  let held = 0;
  for (const line of lines(rounds())) {
    const length = batch.write(JSON.stringify(line) + "\n", held);
    size += length;
    held += length;
    // No line is as long as the half that stays free.
    if (held < batch.length / 2) continue;
    writeSync(descriptor, batch, 0, held);
    held = 0;
  }
  writeSync(descriptor, batch, 0, held);
  closeSync(descriptor);
  return counts;
}
