// What the adapters share. The other projects keep one message for each result, as OpenAI Chat does, so each message
// of the suite's becomes one of theirs, and comes back as it was unless they changed it.

/** The calls of a Chat message, with their arguments parsed. */
export function callsOf(message) {
  return (message.tool_calls ?? []).map(({ id, function: called }) => ({
    id,
    name: called.name,
    input: JSON.parse(called.arguments),
  }));
}

/** No such project has an empty list of calls, so that fault is gone once a message is in its form. */
export function withoutEmptyCalls(message) {
  const { tool_calls: calls, ...rest } = message;
  return calls?.length === 0 ? rest : message;
}

/** A plugin that gives one repair of Chat messages. */
export function repairPlugin(name, repair) {
  return { apiVersion: 1, name, plainFunctions: [{ kind: "repair", format: "openai-chat", repair }] };
}
