import { obtain } from "../json/record";
import type { Tree } from "./parent-chain";
import type { Followed, Item } from "./view";

const hasResult = (item: Item) => item.parts.some(({ kind }) => kind === "result");
const isPrompt = (item: Item) => item.role === "user" && !hasResult(item);

/**
 * Picks the conversation out of a tree that parallel calls fork: the chain from the last message back to the last
 * compaction, with the calls and results that stand beside it. Rewound branches are not part of it.
 */
export function followForkedTree(tree: Tree): Followed {
  const leaf = leafOf(tree);
  for (;;) {
    const { items: chain, faults } = tree.walk(leaf);
    const items = withSiblings(tree, chain);
    if (!mendBypasses(tree, chain, items)) return { items: [...items, ...strayResults(tree, items)], faults };
  }
}

/** The last message, or the deepest entry below it: a child may be written before its parent. */
function leafOf(tree: Tree): Item | undefined {
  // An attachment whose message was torn is where the owner would resume, with nothing before it.
  const isCutOff = (item: Item) => item.link!.parent !== null && (tree.parentOf(item) ?? item) === item;
  const last = tree.items.findLast((item) => (item.role || isCutOff(item)) && tree.isCurrent(item));
  if (!last) return undefined;
  // In a file that is in order, only the few lines after the last message can be below it.
  const isInOrder = tree.items.every((item) => (tree.parentOf(item) ?? item).index <= item.index);
  const children = new Map<Item | undefined, Item[]>();
  for (const item of tree.items)
    if ((!isInOrder || item.index > last.index) && tree.isCurrent(item))
      obtain(children, tree.parentOf(item), () => []).push(item);
  // A set's loop goes on to what is added meanwhile, so this goes down level by level.
  const below = new Set([last]);
  for (const item of below) for (const child of children.get(item) ?? []) below.add(child);
  return [...below].at(-1);
}

/** Each result hangs off its own call, so the chain passes through only the last one that was written. */
function withSiblings(tree: Tree, chain: readonly Item[]): Item[] {
  const offChain = tree.items.filter((item) => item.role && item.link!.place !== "chain" && tree.isCurrent(item));
  const wanted = new Set(offChain.map((item) => item.group ?? tree.parentOf(item)?.group));
  const lastOfGroup = new Map<unknown, Item>();
  for (const item of chain) if (item.group !== undefined && wanted.has(item.group)) lastOfGroup.set(item.group, item);
  const beside = new Map<Item, Item[]>();
  for (const item of [...offChain.filter(({ group }) => group !== undefined), ...offChain.filter(hasResult)]) {
    const anchor = lastOfGroup.get(item.group ?? tree.parentOf(item)?.group);
    if (!anchor || item.link!.place === "beside") continue;
    item.link!.place = "beside";
    obtain(beside, anchor, () => []).push(item);
  }
  const items: Item[] = [];
  for (const item of chain) {
    items.push(item);
    for (const sibling of beside.get(item) ?? []) items.push(sibling);
  }
  return items;
}

/** A result that no link leads to is still the real result of a call that has no other. */
function strayResults(tree: Tree, items: readonly Item[]): Item[] {
  const open = new Set<string>();
  for (const { parts } of items)
    for (const { kind, id } of parts)
      if (kind === "call") open.add(id);
      else if (kind === "result") open.delete(id);
  const since = items[0]?.index ?? 0;
  const strays = tree.items.filter(
    (item) =>
      open.size > 0 &&
      item.index > since &&
      item.link!.place === "abandoned" &&
      tree.isCurrent(item) &&
      item.parts.length === 1 &&
      item.parts[0]!.kind === "result" &&
      open.delete(item.parts[0]!.id),
  );
  for (const { link } of strays) link!.place = "stray";
  return strays;
}

/**
 * A rewind leaves a branch that starts with a prompt, and a second try one that starts with an answer beside another
 * answer. Any other branch that was written before the chain went on has been bypassed. Says whether it found one.
 */
function mendBypasses(tree: Tree, chain: readonly Item[], items: readonly Item[]): boolean {
  type Branch = { fork: Item; first?: Item; tip?: Item; messages: number };
  const branches = new Map<Item, Branch>();
  for (const item of tree.items) {
    const parent = tree.parentOf(item);
    if (item.link!.place === "chain" || !parent || !tree.isCurrent(item)) continue;
    const above = parent.link!.place === "chain" ? { fork: parent, messages: 0 } : branches.get(parent);
    if (!above) continue;
    const isLost =
      item.role !== undefined && item.link!.place === "abandoned" && (above.first !== undefined || !hasResult(item));
    const branch = isLost && !above.first ? { ...above, first: item } : above;
    if (isLost) branch.messages++;
    if (branch.first && item.role) branch.tip = item;
    branches.set(item, branch);
  }
  const latestAt = new Map([...branches.values()].filter(({ tip }) => tip).map((branch) => [branch.fork, branch]));
  if (latestAt.size === 0) return false;
  const callIds = new Set(
    items.flatMap(({ parts }) => parts.filter(({ kind }) => kind === "call").map(({ id }) => id)),
  );
  // A result whose call is not in the conversation has gone around that call, or is sent as a prompt once it is mended.
  const answersCall = ({ parts }: Item) => parts.some(({ kind, id }) => kind === "result" && callIds.has(id));
  let found = false;
  chain.forEach((fork, position) => {
    const { first, tip, messages } = latestAt.get(fork) ?? {};
    if (!first || !tip) return;
    let at = position + 1;
    while (chain[at] && !chain[at]!.role) at++;
    const next = chain[at];
    const viaProgress = chain[position + 1]?.link!.kind === "progress";
    if (!next || next.index < tip.index || answersCall(next)) return;
    if (!viaProgress && (next.role !== "user" || isPrompt(first))) return;
    tree.mend({ kind: "bypass", item: next, parent: tip, lost: messages });
    found = true;
  });
  return found;
}
