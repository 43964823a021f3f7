// The abstract history of history-builders.ts, as Gemini's `contents`.

const snakeCase = (key) => key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/** Without `ids`, the abstract id becomes part of the tool's name, which is then all that links a response to its call. */
export function geminiBuilder({ ids = true, snake = false } = {}) {
  const key = (name) => (snake ? snakeCase(name) : name);
  const link = (id) => (ids ? { id, name: "bash" } : { name: `bash_${id}` });
  const part = ([kind, id, words]) =>
    ({
      text: { text: id },
      thinking: { text: id, thought: true, [key("thoughtSignature")]: "c2ln" },
      unknown: { later: { note: id } },
      call: { [key("functionCall")]: { ...link(id), args: { command: words } } },
      cut: { [key("functionCall")]: { ...link(id), args: `{"${words}` } },
      result: { [key("functionResponse")]: { ...link(id), response: { output: words } } },
      error: { [key("functionResponse")]: { ...link(id), response: { error: { message: words } } } },
      server: { [key("executableCode")]: { ...(ids && { id: `srv${id}` }), language: "PYTHON", code: words } },
      served: {
        [key("codeExecutionResult")]: { ...(ids && { id: `srv${id}` }), outcome: "OUTCOME_OK", output: words },
      },
    })[kind];
  return (messages) =>
    messages.map(([role, ...blocks]) => ({ role: role === "user" ? role : "model", parts: blocks.map(part) }));
}
