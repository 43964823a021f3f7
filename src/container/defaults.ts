import type { Entry } from "../conversation/entry";
import { splitMessageBlocks } from "../conversation/split-message-blocks";
import type { Reorderer } from "../ordering/reorderer";
import { instanceOver, type Toolpact } from "./create-toolpact";
import { globalContainer } from "./registration";

let instance: Toolpact | undefined;

/** The instance behind the plain functions. It has the built-in providers only, whatever the global container holds. */
export function defaults(): Toolpact {
  instance ??= instanceOver(globalContainer.createChildContainer());
  return instance;
}

/**
 * Splits the entries, and puts each call's hooks and result beside it. The default Reorderer is `lossless`.
 *
 * @example
 * ```js
 * import { getToolUseId, reorderToolUseAndHookMessages } from "toolpact";
 *
 * const entry = (type, block) => ({ type, message: { content: [block] } });
 * const call = (id) => entry("assistant", { type: "tool_use", id, name: "Read", input: {} });
 * const result = (id) => entry("user", { type: "tool_result", tool_use_id: id, content: "ok" });
 *
 * const ordered = reorderToolUseAndHookMessages([call("a"), call("b"), result("b"), result("a")]);
 * console.log(ordered.map(getToolUseId).join(" ")); // a a b b
 * ```
 */
export function reorderToolUseAndHookMessages(
  entries: readonly Entry[],
  tail: readonly Entry[] = [],
  reorderer: Reorderer = defaults().reorderer,
): Entry[] {
  return reorderer.reorder(splitMessageBlocks(entries), tail);
}
