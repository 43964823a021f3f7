import type { EntryEdit, EntryLink, EntryReading } from "./entry-reading";
import { followForkedTree } from "./forked-tree";
import type { FormatTraits } from "./history-format";
import { Tree } from "./parent-chain";
import { fingerprintOf } from "./shared-ids";
import type { Followed, Item, Link, LinkFault } from "./view";

/** The entries of the main agent, or of the subagents. */
interface Thread {
  tree: Tree;
  /** The entries that have no link. */
  list: Item[];
  /** The index from which the last compaction keeps the list. */
  keptFrom: number;
  /** Where in the list each turn starts that a rollback could undo. */
  turnStarts: number[];
  hasMessages: boolean;
}

/** Takes a history's entries one at a time, and then picks out the conversation that its owner would send. */
export class ConversationFinder {
  private main = newThread();
  private side = newThread();
  private readonly edits = new Map<Item, EntryEdit>();
  private lastGroup: string | undefined;
  private pointer: { item: Item; target: string } | undefined;

  /**
   * @param joinsRoots - Takes a second root for damage even where it could be intended.
   * @param isStreamed - The entries are not in memory, so nothing may hold on to their content.
   */
  constructor(
    private readonly traits: FormatTraits,
    private readonly joinsRoots: boolean,
    private readonly isStreamed: boolean,
  ) {}

  add(item: Item, reading: EntryReading): void {
    const { link, group, agent, restarts, resumesAt, edits } = reading;
    if (edits) this.edits.set(item, edits);
    if (resumesAt !== undefined) this.pointer = { item, target: resumesAt };
    if (item.role === "assistant") {
      // The pieces of one answer share one string, so that a long file holds each id once.
      if (group !== this.lastGroup) this.lastGroup = group;
      item.group = this.lastGroup;
    }
    const thread = agent === undefined ? this.main : this.side;
    thread.hasMessages ||= item.role !== undefined;
    if (link) {
      const fingerprint = this.isStreamed ? fingerprintOf(reading) : reading;
      item.link = { id: link.id, parent: link.parent, place: "abandoned", kind: kindOf(link), fingerprint };
      thread.tree.add(item);
      if (restarts) thread.tree.restarts.set(item, restarts.keepsFrom);
      return;
    }
    if (restarts?.keepsPrompts) {
      thread.list = thread.turnStarts.map((start) => thread.list[start]!);
      thread.turnStarts = [...thread.list.keys()];
    } else if (restarts) {
      thread.keptFrom = typeof restarts.keepsFrom === "number" ? restarts.keepsFrom : item.index;
      thread.turnStarts = [];
    }
    if (reading.undoesTurns) {
      const [firstUndone] = thread.turnStarts.splice(-reading.undoesTurns);
      if (firstUndone !== undefined) thread.list.length = firstUndone;
    }
    if (reading.startsTurn) thread.turnStarts.push(thread.list.length);
    if (item.role) thread.list.push(item);
  }

  finish(): Followed {
    // A subagent's own file has no message of the main agent.
    const { tree, list, keptFrom } = this.main.hasMessages ? this.main : this.side;
    // The trees' indexes are large, and are let go before the caller builds on the result.
    this.main = newThread();
    this.side = newThread();
    if (tree.items.length === 0)
      return { items: keptFrom === 0 ? list : list.filter(({ index }) => index >= keptFrom), faults: [] };
    tree.joinsRoots = this.joinsRoots;
    const repeats = tree.settleIds();
    const { items, faults } = this.traits.gathersForks ? followForkedTree(tree) : tree.walk(tree.items.at(-1));
    this.applyEdits(tree);
    const lastAbandoned = tree.items.findLast(({ link }) => link!.place === "abandoned")?.index;
    return {
      items,
      faults: [...faults, ...this.stalePointer(items)],
      lastAbandoned,
      branches: branchesOf(tree),
      ...repeats,
    };
  }

  /** Only the last edit of an entry counts, and only one on the live branch. */
  private applyEdits(tree: Tree): void {
    const live = [...this.edits].filter(([{ link }]) => link?.place === "chain");
    for (const [target, { omits, keepsCalls }] of new Map(live.map(([, edit]) => [tree.get(edit.target), edit]))) {
      if (!target) continue;
      if (omits) {
        target.role = undefined;
        target.parts = [];
      }
      // What the entry itself holds is no longer sent, so it can't be at fault.
      for (const part of target.parts) {
        part.flaws = undefined;
        if (part.kind === "call" && keepsCalls?.includes(part.id) === false) part.kind = "unknown";
      }
    }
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

function branchesOf(tree: Tree): Map<Item, Item> {
  const branches = new Map<Item, Item>();
  for (const item of tree.items) {
    const fork = item.link!.place === "abandoned" && tree.isCurrent(item) ? tree.parentOf(item) : undefined;
    if (fork?.link!.place === "chain") branches.set(item, fork);
  }
  return branches;
}

function newThread(): Thread {
  return { tree: new Tree(), list: [], keptFrom: 0, turnStarts: [], hasMessages: false };
}

function kindOf({ isProgress, opens }: EntryLink): Link["kind"] {
  if (isProgress) return "progress";
  return opens ? "opening" : undefined;
}
