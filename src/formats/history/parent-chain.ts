import type { Followed } from "./format";
import type { Item, LinkFault } from "./view";

/** The entries of a tree, in the file's order. Of two with one id, the later counts. */
export class Tree {
  readonly items: Item[] = [];
  private readonly byId = new Map<string, Item>();
  /** The parents that a repair would give. */
  private readonly mended = new Map<Item, LinkFault>();

  add(item: Item): void {
    const link = item.link!;
    // The parent's own string, so that a million lines do not hold each id twice.
    link.parent = this.get(link.parent)?.link!.id ?? link.parent;
    this.items.push(item);
    this.byId.set(link.id, item);
  }

  get(id: string | null): Item | undefined {
    return id === null ? undefined : this.byId.get(id);
  }

  isCurrent(item: Item): boolean {
    return this.byId.get(item.link!.id) === item;
  }

  parentOf(item: Item): Item | undefined {
    return this.mended.has(item) ? this.mended.get(item)!.parent : this.get(item.link!.parent);
  }

  mend(fault: LinkFault): void {
    this.mended.set(fault.item, fault);
  }

  /**
   * Walks from the leaf to where `isStart` says that the conversation begins, and marks that chain. A broken link is
   * noted, and the walk goes on at the entry before it in the file.
   *
   * @param mayBeRoot - Whether an entry with no parent begins a conversation, though others stand before it.
   */
  walk(
    leaf: Item | undefined,
    isStart: (item: Item) => boolean,
    mayBeRoot: (item: Item, later: readonly Item[]) => boolean,
  ): Followed {
    for (const item of this.items) item.link!.place = "abandoned";
    const chain: Item[] = [];
    const firstMessage = this.items.find((item) => item.role)?.index ?? Infinity;
    // Broken links are met from the file's end to its start, so the search for an earlier entry goes on where it stopped.
    let cursor = this.items.length - 1;
    const previous = ({ index }: Item) => {
      while (this.items[cursor + 1] && this.items[cursor + 1]!.index < index) cursor++;
      for (let other; (other = this.items[cursor]); cursor--) {
        if (other.index < index && other.link!.place !== "chain" && this.isCurrent(other)) return other;
      }
      return undefined;
    };
    for (let item = leaf; item;) {
      item.link!.place = "chain";
      chain.push(item);
      if (isStart(item)) break;
      const parent = this.parentOf(item);
      const kind = parent
        ? parent.link!.place === "chain"
          ? "cycle"
          : undefined
        : item.link!.parent === null
          ? "null"
          : "missing";
      // With no message before it, a link that leads nowhere loses nothing.
      if (kind && !parent && (item.index <= firstMessage || (kind === "null" && mayBeRoot(item, chain)))) break;
      const next: Item | undefined = kind ? previous(item) : parent;
      if (kind && (next || kind === "cycle")) this.mend({ kind, item, parent: next });
      item = next;
    }
    const faults = [...this.mended.values()].filter(({ item }) => item.link!.place === "chain");
    return { items: chain.reverse(), faults: faults.sort((a, b) => a.item.index - b.item.index) };
  }
}

/** The link of an entry, if it has an id. */
export function linkOf(id: unknown, parent: unknown): Item["link"] {
  return typeof id === "string"
    ? { id, parent: typeof parent === "string" ? parent : null, place: "abandoned", kind: undefined }
    : undefined;
}
