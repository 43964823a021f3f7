import { obtain } from "../json/record";
import { separateSharedIds } from "./shared-ids";
import type { Followed, Item, LinkFault } from "./view";

/** The entries of a tree, in the file's order. Of two with one id, the later counts. */
export class Tree {
  readonly items: Item[] = [];
  private readonly byId = new Map<string, Item>();
  /** The parents that a repair would give. */
  private readonly mended = new Map<Item, LinkFault>();
  /** Takes a second root for damage even where it could be intended. */
  joinsRoots = false;
  /** The compactions, each with the first entry that it keeps. */
  readonly restarts = new Map<Item, string | number | undefined>();

  add(item: Item): void {
    const link = item.link!;
    // Reuse the parent's own string, so that a million lines do not hold each id twice.
    link.parent = this.get(link.parent)?.link!.id ?? link.parent;
    this.items.push(item);
    this.byId.set(link.id, item);
  }

  /** Once every entry is added, sorts those that have one id into different entries and copies of one. */
  settleIds(): Pick<Followed, "sharedIds" | "copies"> {
    if (this.byId.size === this.items.length) return {};
    const sharedIds = separateSharedIds(this.items, (id) => this.get(id)!);
    for (const item of this.items) this.byId.set(item.link!.id, item);
    const copies = new Map<Item, Item[]>();
    for (const item of this.items)
      if (!this.isCurrent(item)) obtain(copies, this.get(item.link!.id)!, () => []).push(item);
    return { sharedIds, copies };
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
   * Walks from the leaf to where the conversation begins, and marks that chain. A broken link is noted, and the walk
   * goes on at the entry before it in the file.
   */
  walk(leaf: Item | undefined): Followed {
    for (const item of this.items) item.link!.place = "abandoned";
    const chain: Item[] = [];
    const firstMessage = this.items.find((item) => item.role)?.index ?? Infinity;
    // Broken links are met from the file's end to its start, so the search for an earlier entry goes on where it stopped.
    let cursor = this.items.length - 1;
    const previous = ({ index }: Item) => {
      while (this.items[cursor + 1] && this.items[cursor + 1]!.index < index) cursor++;
      for (; cursor >= 0; cursor--) {
        const other = this.items[cursor]!;
        if (other.index < index && other.link!.place !== "chain" && this.isCurrent(other)) return other;
      }
      return undefined;
    };
    let start: Item | undefined;
    for (let item = leaf; item;) {
      item.link!.place = "chain";
      chain.push(item);
      if (this.restarts.has(item)) start ??= this.firstKept(item);
      if (item === start) break;
      const parent = this.parentOf(item);
      const kind = faultOf(item, parent);
      // With no message before it, a link that leads nowhere loses nothing.
      if (kind && !parent && (item.index <= firstMessage || (kind === "null" && isFreshStart(chain)))) break;
      if (kind === "null" && !this.joinsRoots && this.mayBeRewind(item)) {
        this.mend({ kind: "root", item, parent: undefined });
        break;
      }
      const next: Item | undefined = kind ? previous(item) : parent;
      if (kind && (next || kind === "cycle")) this.mend({ kind, item, parent: next });
      item = next;
    }
    const faults = [...this.mended.values()].filter(({ item }) => item.link!.place === "chain");
    return { items: chain.reverse(), faults: faults.sort((a, b) => a.item.index - b.item.index) };
  }

  /** Where the owner marked no opening at the first start either, a root that is no answer or result may be a fresh one. */
  private mayBeRewind({ role, parts }: Item): boolean {
    if (role === "assistant" || parts[0]?.kind === "result") return false;
    const firstAnswer = this.items.findIndex((item) => item.role === "assistant");
    return !this.items.slice(0, Math.max(0, firstAnswer)).some(({ link }) => link!.kind === "opening");
  }

  private firstKept(compaction: Item): Item {
    const kept = this.restarts.get(compaction);
    const item = typeof kept === "string" ? this.get(kept) : this.items.find(({ index }) => index === kept);
    return item ?? compaction;
  }
}

function faultOf({ link }: Item, parent: Item | undefined): LinkFault["kind"] | undefined {
  if (parent) return parent.link!.place === "chain" ? "cycle" : undefined;
  return link!.parent === null ? "null" : "missing";
}

/** Whether a root begins a conversation, though others stand before it in the file. The chain runs from leaf to root. */
function isFreshStart(chain: readonly Item[]): boolean {
  if (chain.at(-1)!.parts[0]?.kind === "result") return false;
  const beforeFirstAnswer = chain.slice(chain.findLastIndex(({ role }) => role === "assistant") + 1);
  return beforeFirstAnswer.some(({ link }) => link!.kind === "opening");
}
