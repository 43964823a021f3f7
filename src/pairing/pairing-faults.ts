import { covers } from "../json/covers";
import type { PairingPack } from "./pairing-pack";

/** The rules that never count, because an earlier one fits all their events and says otherwise. */
export function pairingFaults({ ends }: PairingPack): string[] {
  return ends.flatMap((rule, index) => {
    const first = ends.slice(0, index).findIndex(({ event, when }) => event === rule.event && covers(when, rule.when));
    if (first < 0 || ends[first]!.status === rule.status) return [];
    return `/ends/${index}: never gives "${rule.status}", because /ends/${first} fits first. Put the narrower rule first.`;
  });
}
