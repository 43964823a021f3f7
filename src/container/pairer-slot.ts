import type { Pairer } from "../pairing/pairer";
import type { PairingPack } from "../pairing/pairing-pack";
import { lazyRegistration, type Slot } from "./registration";
import { PAIRER } from "./tokens";

/** Compiles a pairing pack, loading the engine on first use. */
export function compilePairerPack(pack: PairingPack, source: string): Pairer {
  const { compilePairer } = require("../pairing/pairing-engine") as typeof import("../pairing/pairing-engine");
  return compilePairer(pack, source);
}

/** The Pairer's part of the table of kinds. It stands apart so that a bundle of `pairToolEvents` holds no other kind. */
export const PAIRER_SLOT: Slot = {
  token: PAIRER,
  defaults() {
    const pack = JSON.parse(require("#packs/hook-events") as string) as PairingPack;
    return [lazyRegistration(pack.name, () => compilePairerPack(pack, pack.name), { isDefault: true })];
  },
};
