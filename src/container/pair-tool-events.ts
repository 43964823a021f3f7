import { withDenials } from "../pairing/late-denials";
import type { HookEvent, Pairer, ToolPair } from "../pairing/pairer";
import { PAIRER_SLOT } from "./pairer-slot";
import { globalContainer, withDefaults } from "./registration";

let pairer: Pairer | undefined;

/**
 * Joins each tool call of a hook feed with its outcome, using the default Pairer.
 *
 * @example
 * ```js
 * import { pairToolEvents } from "toolpact";
 *
 * const [read, bash] = pairToolEvents([
 *   { hook_event_name: "PreToolUse", tool_use_id: "a", tool_name: "Read" },
 *   { hook_event_name: "PreToolUse", tool_use_id: "b", tool_name: "Bash" },
 *   { hook_event_name: "PostToolUse", tool_use_id: "a", duration_ms: 42 },
 * ]);
 * console.log(read.status, read.duration_ms); // success 42
 * console.log(bash.status); // in_progress
 * ```
 */
export function pairToolEvents(events: readonly HookEvent[]): ToolPair[] {
  pairer ??= withDefaults(globalContainer.createChildContainer(), PAIRER_SLOT).resolve<Pairer>(PAIRER_SLOT.token);
  let positions: Map<HookEvent, number> | undefined;
  return withDenials(pairer.pair(events), events, (pre) => {
    // Most feeds have no denial, and are never asked for a position.
    positions ??= new Map(events.map((event, position) => [event, position]));
    return positions.get(pre)!;
  });
}
