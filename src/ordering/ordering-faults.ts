import type { OrderingPack, OrderingSlot } from "./ordering-pack";

/** The slots that stay empty, because earlier ones take all their entries. */
export function orderingFaults({ slots }: OrderingPack): string[] {
  return slots.flatMap((slot, index) => {
    const earlier = slots.slice(0, index);
    const isTaken = slot.takes.every((role) =>
      earlier.some((other) => other.takes.includes(role) && isWider(other, slot)),
    );
    return isTaken ? `/slots/${index}: stays empty, because earlier slots take all that it does.` : [];
  });
}

function isWider({ hookEvents: wide }: OrderingSlot, { hookEvents: narrow }: OrderingSlot): boolean {
  return !wide || Boolean(narrow?.every((event) => wide.includes(event)));
}
