import type { EntryLink, EntryReading } from "./entry-reading";
import { followForkedTree } from "./forked-tree";
import type { FormatTraits } from "./history-format";
import { Tree } from "./parent-chain";
import type { Followed, Item, Link, LinkFault } from "./view";

/** The entries of the main agent, or of the subagents. */
interface Thread {
  tree: Tree;
  /** The entries that have no link. */
  list: Item[];
  /** The index from which the last compaction keeps the list. */
  keptFrom: number;
  hasMessages: boolean;
}

/** Takes a history's entries one at a time, and then picks out the conversation that its owner would send. */
export class ConversationFinder {
  private readonly main = newThread();
  private readonly side = newThread();
  private lastGroup: string | undefined;
  private pointer: { item: Item; target: string } | undefined;

  constructor(private readonly traits: FormatTraits) {}

  add(item: Item, { link, group, agent, restarts, resumesAt }: EntryReading): void {
    if (resumesAt !== undefined) this.pointer = { item, target: resumesAt };
    if (item.role === "assistant") {
      // The pieces of one answer share one string, so that a long file holds each id once.
      if (group !== this.lastGroup) this.lastGroup = group;
      item.group = this.lastGroup;
    }
    const thread = agent === undefined ? this.main : this.side;
    thread.hasMessages ||= item.role !== undefined;
    if (link) {
      item.link = { id: link.id, parent: link.parent, place: "abandoned", kind: kindOf(link) };
      thread.tree.add(item);
      if (restarts) thread.tree.restarts.set(item, restarts.keepsFrom);
      return;
    }
    if (restarts) thread.keptFrom = typeof restarts.keepsFrom === "number" ? restarts.keepsFrom : item.index;
    if (item.role) thread.list.push(item);
  }

  finish(): Followed {
    // A subagent's own file has no message of the main agent.
    const { tree, list, keptFrom } = this.main.hasMessages ? this.main : this.side;
    if (tree.items.length === 0) return { items: list.filter(({ index }) => index >= keptFrom), faults: [] };
    const { items, faults } = this.traits.gathersForks ? followForkedTree(tree) : tree.walk(tree.items.at(-1));
    return { items, faults: [...faults, ...this.stalePointer(items)] };
  }

  /** The owner resumes at the entry that the last pointer names, and goes on only to entries that were written later. */
  private stalePointer(items: readonly Item[]): LinkFault[] {
    if (!this.pointer) return [];
    const { item, target } = this.pointer;
    const chain = items.filter(({ link }) => link!.place === "chain");
    const at = chain.findIndex(({ link }) => link!.id === target);
    const lost = at < 0 ? 0 : chain.slice(at).filter(({ role, index }) => role && index < chain[at]!.index).length;
    return lost > 0 ? [{ kind: "bypass", item, parent: chain.at(-1), lost, isPointer: true }] : [];
  }
}

function newThread(): Thread {
  return { tree: new Tree(), list: [], keptFrom: 0, hasMessages: false };
}

function kindOf({ isProgress, opens }: EntryLink): Link["kind"] {
  if (isProgress) return "progress";
  return opens ? "opening" : undefined;
}
