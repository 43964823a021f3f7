// A cli-display Reorderer written from the spec, in another style than the engine: it looks each group up.
const blockOf = (entry, type) => (entry?.type === type ? entry.message?.content?.[0] : undefined);
const callId = (entry) =>
  blockOf(entry, "assistant")?.type === "tool_use" ? blockOf(entry, "assistant").id : undefined;
const resultId = (entry) =>
  blockOf(entry, "user")?.type === "tool_result" ? blockOf(entry, "user").tool_use_id : undefined;

function hookId(entry, event) {
  const hook = entry?.type === "attachment" ? entry.attachment : undefined;
  return String(hook?.type).startsWith("hook_") && hook.hookEvent === event ? hook.toolUseID : undefined;
}

function reorder(entries, tail = []) {
  const shown = entries.flatMap((entry, index) => {
    if (resultId(entry) || hookId(entry, "PreToolUse") || hookId(entry, "PostToolUse")) return [];
    const id = callId(entry);
    if (!id) return [entry];
    if (entries.findIndex((other) => callId(other) === id) < index) return [];
    const hooks = (event) => entries.filter((other) => hookId(other, event) === id);
    const last = (idOf) => entries.filter((other) => idOf(other) === id).slice(-1);
    return [...last(callId), ...hooks("PreToolUse"), ...last(resultId), ...hooks("PostToolUse")];
  });
  const isVeryLast = (index) => index === shown.length - 1 && tail.length === 0;
  return [...shown.filter((entry, index) => entry?.subtype !== "api_error" || isVeryLast(index)), ...tail];
}

module.exports = { apiVersion: 1, name: "sound-display", reorderer: { profiles: ["cli-display"], reorder } };
