// The histories of APIs and SDKs, saved with a message on each line. Each function takes one round, and gives its lines.
import { responsesItems } from "./sessions.mjs";

export function anthropic({ prompt, calls, answered, answer }) {
  const uses = calls.map(({ id, path }) => ({ type: "tool_use", id, name: "read", input: { path } }));
  const results = answered.map(({ id, output }) => ({ type: "tool_result", tool_use_id: id, content: output }));
  return [
    { role: "user", content: prompt },
    { role: "assistant", content: uses },
    { role: "user", content: results },
    { role: "assistant", content: [{ type: "text", text: answer }] },
  ];
}

export function openaiChat({ prompt, calls, answered, answer }) {
  const tool_calls = calls.map(({ id, path }) => ({
    id,
    type: "function",
    function: { name: "read", arguments: JSON.stringify({ path }) },
  }));
  return [
    { role: "user", content: prompt },
    { role: "assistant", content: null, tool_calls },
    ...answered.map(({ id, output }) => ({ role: "tool", tool_call_id: id, content: output })),
    { role: "assistant", content: answer },
  ];
}

export function openaiResponses(round) {
  const { asks, acts, results, answers } = responsesItems(round);
  return [asks, ...acts, ...results, answers];
}

export function gemini({ prompt, calls, answered, answer }) {
  const responses = answered.map(({ id, output }) => ({ id, name: "read", response: { output } }));
  return [
    { role: "user", parts: [{ text: prompt }] },
    { role: "model", parts: calls.map(({ id, path }) => ({ functionCall: { id, name: "read", args: { path } } })) },
    { role: "user", parts: responses.map((functionResponse) => ({ functionResponse })) },
    { role: "model", parts: [{ text: answer }] },
  ];
}

export function bedrock({ prompt, calls, answered, answer }) {
  const uses = calls.map(({ id, path }) => ({ toolUse: { toolUseId: id, name: "read", input: { path } } }));
  const results = answered.map(({ id, output }) => ({ toolResult: { toolUseId: id, content: [{ text: output }] } }));
  return [
    { role: "user", content: [{ text: prompt }] },
    { role: "assistant", content: uses },
    { role: "user", content: results },
    { role: "assistant", content: [{ text: answer }] },
  ];
}

export function aiSdk({ prompt, calls, answered, answer }) {
  const part = (type, toolCallId, more) => ({ type, toolCallId, toolName: "read", ...more });
  const results = answered.map(({ id, output }) =>
    part("tool-result", id, { output: { type: "text", value: output } }),
  );
  return [
    { role: "user", content: prompt },
    { role: "assistant", content: calls.map(({ id, path }) => part("tool-call", id, { input: { path } })) },
    { role: "tool", content: results },
    { role: "assistant", content: [{ type: "text", text: answer }] },
  ];
}

export function aiSdkUi({ number, prompt, calls, answered, answer }) {
  const step = { type: "step-start" };
  const tools = calls.map((call) => {
    const { id, path, output } = call;
    const outcome = answered.includes(call) ? { state: "output-available", output } : { state: "input-available" };
    return { type: "tool-read", toolCallId: id, input: { path }, ...outcome };
  });
  return [
    { id: `u${number}`, role: "user", parts: [{ type: "text", text: prompt }] },
    { id: `a${number}`, role: "assistant", parts: [step, ...tools, step, { type: "text", text: answer }] },
  ];
}

/** What a proxy logs: a whole request on each line. */
export function request(round) {
  return [{ model: "claude", max_tokens: 1024, messages: [...anthropic(round), { role: "user", content: "Go on." }] }];
}
