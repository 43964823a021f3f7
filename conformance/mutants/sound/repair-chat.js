// A repair of OpenAI Chat messages that drops what is out of place, and so does not claim to be lossless.
function repair(messages) {
  const mended = [];
  let open = new Set();
  const close = () => {
    for (const id of open) mended.push({ role: "tool", tool_call_id: id, content: "The outcome is unknown." });
  };
  for (const message of messages) {
    if (message.role === "tool") {
      if (open.delete(message.tool_call_id)) mended.push(message);
      continue;
    }
    close();
    const { tool_calls: calls = [], ...withoutCalls } = message;
    open = new Set(calls.map(({ id }) => id));
    mended.push(calls.length > 0 ? message : withoutCalls);
  }
  close();
  return mended;
}

module.exports = {
  apiVersion: 1,
  name: "sound-repair-chat",
  plainFunctions: [{ kind: "repair", format: "openai-chat", profiles: [], repair }],
};
