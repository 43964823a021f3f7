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
    let owner = earlier.at(-1) ?? calls[0];
    if (item.rank === RESULT && calls.length > 1) {
      // This result and those that follow it before the id's next use answer the latest open calls.
      const end = calls[earlier.length]?.index;
      const run = items.slice(item.index, end).filter((other) => other.id === item.id && other.rank === RESULT);
      owner = earlier.filter((call) => !answered.has(call)).slice(-run.length)[0] ?? owner;
      answered.add(owner);
    }
    item.at = owner ? owner.index : item.index;
  }
  for (const item of items.filter(({ id, rank }) => id && rank !== CALL && rank !== RESULT)) {
    const anchors = items.filter(({ id, rank }) => id === item.id && (rank === CALL || rank === RESULT));
    if (!anchors.some(({ rank }) => rank === CALL)) continue;
    const next = anchors.find(({ index }) => index > item.index);
    const joinsNext = item.rank < RESULT && next?.rank === RESULT;
    item.at = (joinsNext ? next : (anchors.findLast(({ index }) => index < item.index) ?? item)).at;
  }
  items.sort((a, b) => a.at - b.at || a.rank - b.rank || a.index - b.index);
  return [...items.map(({ entry }) => entry), ...tail];
}

module.exports = { apiVersion: 1, name: "sound-lossless", reorderer: { profiles: ["lossless"], reorder } };
