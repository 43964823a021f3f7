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

/** Splits the entries, and puts each call's hooks and result beside it. The default Reorderer is `lossless`. */
export function reorderToolUseAndHookMessages(
  entries: readonly Entry[],
  tail: readonly Entry[] = [],
  reorderer: Reorderer = defaults().reorderer,
): Entry[] {
  return reorderer.reorder(splitMessageBlocks(entries), tail);
}
