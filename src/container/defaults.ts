import type { Entry } from "../conversation/entry";
import { splitMessageBlocks } from "../conversation/split-message-blocks";
import type { Reorderer } from "../ordering/reorderer";
import type { HookEvent, ToolPair } from "../pairing/pairer";
import { createToolpact, type Toolpact } from "./create-toolpact";

let instance: Toolpact | undefined;

/** The instance with no plugins, behind the plain functions. */
export function defaults(): Toolpact {
  return (instance ??= createToolpact());
}

/** Joins each tool call of a hook feed with its outcome, using the default Pairer. */
export function pairToolEvents(events: readonly HookEvent[]): ToolPair[] {
  return defaults().pairer.pair(events);
}

/** Splits the entries, and puts each call's hooks and result beside it. The default Reorderer is `lossless`. */
export function reorderToolUseAndHookMessages(
  entries: readonly Entry[],
  tail: readonly Entry[] = [],
  reorderer: Reorderer = defaults().reorderer,
): Entry[] {
  return reorderer.reorder(splitMessageBlocks(entries), tail);
}
