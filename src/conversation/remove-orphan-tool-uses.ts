import { callIdOf, resultIdOf, type Entry } from "./entry";
import { splitMessageBlocks } from "./split-message-blocks";

/** Splits the entries, then removes each call that has no result. Text beside it stays. This is for display. */
export function removeOrphanToolUses(entries: readonly Entry[]): Entry[] {
  const split = splitMessageBlocks(entries);
  const answered = new Set(split.map(resultIdOf));
  return split.filter((entry) => {
    const id = callIdOf(entry);
    return id === undefined || answered.has(id);
  });
}
