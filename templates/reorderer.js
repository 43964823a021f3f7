const SLOTS = ["tool_use", "PreToolUse", "tool_result", "PostToolUse"];

/** The call that an entry belongs to, and its slot in that call's group. */
function placeOf(entry) {
  const [block, hook] = [entry?.message?.content?.[0], entry?.attachment];
  if (entry?.type === "assistant" && block?.type === "tool_use") return { id: block.id, slot: block.type };
  if (entry?.type === "user" && block?.type === "tool_result") return { id: block.tool_use_id, slot: block.type };
  const isHook = entry?.type === "attachment" && typeof hook?.type === "string" && hook.type.startsWith("hook_");
  return isHook && SLOTS.includes(hook.hookEvent) ? { id: hook.toolUseID, slot: hook.hookEvent } : {};
}

/** @type {import("toolpact").Plugin} */
module.exports = {
  apiVersion: 1,
  name: "my-reorderer",
  reorderer: {
    reorder(entries, tail = []) {
      const placed = entries.map((entry) => ({ entry, ...placeOf(entry) }));
      const groups = new Map(placed.filter(({ id, slot }) => id && slot === "tool_use").map(({ id }) => [id, []]));
      for (const item of placed) groups.get(item.id)?.push(item);
      const ordered = placed.flatMap((item) => {
        if (!groups.has(item.id)) return [item];
        return item.slot === "tool_use"
          ? groups
              .get(item.id)
              .splice(0)
              .sort((a, b) => SLOTS.indexOf(a.slot) - SLOTS.indexOf(b.slot))
          : [];
      });
      return [...ordered.map(({ entry }) => entry), ...tail];
    },
  },
};
