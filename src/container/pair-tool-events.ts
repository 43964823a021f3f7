import type { HookEvent, Pairer, ToolPair } from "../pairing/pairer";
import { PAIRER_SLOT } from "./pairer-slot";
import { globalContainer, withDefaults } from "./registration";

let pairer: Pairer | undefined;

/** Joins each tool call of a hook feed with its outcome, using the default Pairer. */
export function pairToolEvents(events: readonly HookEvent[]): ToolPair[] {
  pairer ??= withDefaults(globalContainer.createChildContainer(), PAIRER_SLOT).resolve<Pairer>(PAIRER_SLOT.token);
  return pairer.pair(events);
}
