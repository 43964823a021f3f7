// The abstract history of history-builders.ts, as items of the Responses API.

/** Each kind of tool, as its call and its output. */
const FAMILIES = [
  {
    call: (words) => ({ type: "function_call", name: "bash", arguments: JSON.stringify({ words }) }),
    output: (words) => ({ type: "function_call_output", output: words }),
  },
  {
    call: (words) => ({ type: "custom_tool_call", name: "patch", input: words }),
    output: (words) => ({ type: "custom_tool_call_output", output: [{ type: "input_text", text: words }] }),
  },
  {
    call: (words) => ({ type: "shell_call", action: { commands: [words] } }),
    output: (words) => ({
      type: "shell_call_output",
      output: [{ stdout: words, stderr: "", outcome: { type: "exit", exit_code: 0 } }],
    }),
  },
  {
    call: (words) => ({ type: "computer_call", action: { type: "type", text: words } }),
    output: (words) => ({ type: "computer_call_output", output: { type: "computer_screenshot", file_id: words } }),
  },
];

function itemOf(role, [kind, id, words]) {
  const family = FAMILIES[Buffer.from(id).reduce((sum, byte) => sum + byte, 0) % FAMILIES.length];
  const message = (block) => ({ type: "message", role, content: [block] });
  return {
    text: message({ type: role === "user" ? "input_text" : "output_text", text: id }),
    thinking: { type: "reasoning", summary: [{ type: "summary_text", text: id }], encrypted_content: "c2ln" },
    unknown: message({ type: "later", note: id }),
    call: { ...family.call(words), call_id: id },
    cut: { type: "function_call", call_id: id, name: "bash", arguments: `{"${words}` },
    result: { ...family.output(words), call_id: id },
    error: { ...family.output(words), call_id: id, status: "incomplete" },
    server: { type: "program", call_id: `srv${id}`, code: words },
    served: { type: "web_search_call", id: `ws${id}`, status: "completed", action: { type: "search", query: words } },
  }[kind];
}

export const buildResponses = (messages) =>
  messages.flatMap(([role, ...blocks]) => blocks.map((block) => itemOf(role, block)));
