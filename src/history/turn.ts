import type { Item, Part } from "./view";

/** Items that the model gets as one message. Most turns have one item, and then keep no lists of their own. */
export class Turn {
  private allItems: Item[] | undefined = undefined;
  private allParts: Part[] | undefined = undefined;

  constructor(readonly first: Item) {}

  get role(): "user" | "assistant" {
    return this.first.role!;
  }

  get items(): readonly Item[] {
    return this.allItems ?? [this.first];
  }

  /** The rules ask few turns for these, so they are listed only then. */
  get parts(): readonly Part[] {
    if (!this.allItems) return this.first.parts;
    return (this.allParts ??= this.allItems.reduce<Part[]>((parts, item) => extended(parts, item.parts), []));
  }

  add(item: Item): void {
    this.allItems = this.allItems ? extended(this.allItems, [item]) : [this.first, item];
    if (this.allParts) this.allParts = extended(this.allParts, item.parts);
  }
}

/**
 * V8 reserves 17 slots at the first push, which wastes memory on a million short lists. So a short list is copied, and
 * only a long one grows in place.
 */
function extended<T>(list: T[], more: readonly T[]): T[] {
  if (list.length < 16) return joined(list, more);
  for (const one of more) list.push(one);
  return list;
}

/** As `concat`, which takes several times as long for short lists. */
function joined<T>(first: readonly T[], second: readonly T[]): T[] {
  const both = new Array<T>(first.length + second.length);
  for (let index = 0; index < first.length; index++) both[index] = first[index]!;
  for (let index = 0; index < second.length; index++) both[first.length + index] = second[index]!;
  return both;
}
