// A lossless Reorderer written from the spec, in another style than the engine: one stable sort.
const HOOK_RANKS = { PreToolUse: 1, PermissionRequest: 1, PostToolUse: 4, PostToolUseFailure: 4 };
const [CALL, PROGRESS, RESULT] = [0, 2, 3];

function linkOf(entry) {
  const block = entry?.message?.content?.[0];
  if (entry?.type === "assistant" && block?.type === "tool_use") return [block.id, CALL];
  if (entry?.type === "user" && block?.type === "tool_result") return [block.tool_use_id, RESULT];
  if (entry?.type === "progress") return [entry.parentToolUseID, PROGRESS];
  const hook = entry?.type === "attachment" && String(entry.attachment?.type).startsWith("hook_") && entry.attachment;
  return hook ? [hook.toolUseID, HOOK_RANKS[hook.hookEvent] ?? 4] : [];
}

function reorder(entries, tail = []) {
  const items = entries.map((entry, index) => {
    const [id, rank] = linkOf(entry);
    return { entry, index, id, rank };
  });
  const allCalls = items.filter((item) => item.rank === CALL);
  const answered = new Set();
  for (const item of items) {
    const calls = allCalls.filter((other) => item.id && other.id === item.id);
    const earlier = calls.filter((call) => call.index <= item.index);
    const open = item.rank === RESULT && earlier.find((call) => !answered.has(call));
    const owner = open || (earlier.at(-1) ?? calls[0]);
    if (item.rank === RESULT) answered.add(owner);
    item.at = owner ? owner.index : item.index;
  }
  items.sort((a, b) => a.at - b.at || a.rank - b.rank || a.index - b.index);
  return [...items.map(({ entry }) => entry), ...tail];
}

module.exports = { apiVersion: 1, name: "sound-lossless", reorderer: { profiles: ["lossless"], reorder } };
