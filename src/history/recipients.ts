import type { Recipient } from "./entry-reading";
import type { Item } from "./view";

/** Follows whom a session is sent to, as its entries name one provider and then another. */
export class Recipients {
  /** Each holds from its entry to the next one's. Answers in a row by one model share one, to keep the list short. */
  private readonly changes: { index: number; recipient: Recipient }[] = [];

  add({ index, role }: Item, recipient: Recipient): void {
    const last = this.changes.at(-1)?.recipient;
    if (role && last && isSame(last, recipient)) return;
    this.changes.push({ index, recipient });
  }

  /** Who gets the next request. In a tree, an abandoned branch has no say. */
  next(conversation: readonly Item[]): Recipient | undefined {
    if (this.changes.length === 0 || !conversation[0]?.link) return this.changes.at(-1)?.recipient;
    const changed = new Set(this.changes.map(({ index }) => index));
    const last = conversation.findLast(({ role, index }) => role === "assistant" || changed.has(index));
    return last && this.changes.findLast(({ index }) => index <= last.index)?.recipient;
  }

  /** Marks the answers that did not come from this recipient. */
  markOthers(conversation: readonly Item[], next: Recipient): void {
    if (next.model === undefined) return;
    let at = -1;
    for (const item of conversation.filter(({ role }) => role === "assistant").sort((a, b) => a.index - b.index)) {
      while ((this.changes[at + 1]?.index ?? Infinity) <= item.index) at++;
      if (at >= 0 && !isSame(this.changes[at]!.recipient, next)) item.isOfOtherModel = true;
    }
  }
}

function isSame(one: Recipient, other: Recipient): boolean {
  return one.model === other.model && one.target === other.target;
}
