import { obtain } from "../../json/record";
import type { Wish } from "./part";

/** Calls that are alike, and that would be allowed if all these wishes were granted. */
export interface WishingCalls {
  count: number;
  wishes: readonly Wish[];
}

/** A person must read each rule before pasting it. A second replay suggests the next ones. */
const MAX_RULES = 15;
const MAX_PATTERNS = 10;
/** Among more calls than these, what happened only once is unlikely to happen again. */
const FEW_CALLS = 50;

/**
 * The rules that settle the most calls, in that order. Each is one wish, with the patterns of all that share its name.
 *
 * @param least - How many calls must need a pattern.
 */
export function chooseRules(all: readonly WishingCalls[], least = countOf(all) > FEW_CALLS ? 2 : 1): Wish[] {
  const common = commonWishes(all, least);
  let open = grantedBy(common, all).map(({ count, wishes }) => ({ count, names: namesOf(wishes) }));
  const chosen: string[] = [];
  for (;;) {
    // A rule such as that for `cd` settles little alone, so all that some calls still lack is weighed together.
    const lacks = new Map<string, { names: string[]; count: number }>();
    for (const { names, count } of open) obtain(lacks, names.join(" "), () => ({ names, count: 0 })).count += count;
    const [best] = [...lacks.values()]
      .filter(({ names }) => names.length > 0 && chosen.length + names.length <= MAX_RULES)
      .sort((a, b) => b.count / b.names.length - a.count / a.names.length);
    if (!best) return chosen.map((name) => common.find((wish) => wish.name === name)!);
    chosen.push(...best.names);
    open = [...lacks.values()].map(({ count, names }) => ({
      count,
      names: names.filter((name) => !chosen.includes(name)),
    }));
  }
}

/** The names of the rules that some wishes need. */
export function namesOf(wishes: readonly Wish[]): string[] {
  return [...new Set(wishes.map(({ name }) => name))].sort();
}

/** The calls all of whose wishes these rules grant. */
export function grantedBy<Calls extends WishingCalls>(rules: readonly Wish[], all: readonly Calls[]): Calls[] {
  const byName = new Map(rules.map(({ name, patterns }) => [name, patterns]));
  const isGranted = ({ name, patterns }: Wish) =>
    byName.has(name) && patterns.every((one) => byName.get(name)!.includes(one));
  return all.filter(({ wishes }) => wishes.every(isGranted));
}

/** One wish for each name, with its commonest patterns. */
function commonWishes(all: readonly WishingCalls[], least: number): Wish[] {
  const tallies = new Map<string, { wish: Wish; counts: Map<string, number> }>();
  for (const { count, wishes } of all) {
    for (const wish of wishes) {
      const { counts } = obtain(tallies, wish.name, () => ({ wish, counts: new Map() }));
      for (const pattern of wish.patterns) counts.set(pattern, (counts.get(pattern) ?? 0) + count);
    }
  }
  return Array.from(tallies.values(), ({ wish, counts }) => {
    const commonest = [...counts].filter(([, count]) => count >= least).sort(([, a], [, b]) => b - a);
    return { ...wish, patterns: commonest.slice(0, MAX_PATTERNS).map(([pattern]) => pattern) };
  });
}

/** How many calls there are in all. */
export function countOf(all: readonly { count: number }[]): number {
  return all.reduce((sum, { count }) => sum + count, 0);
}
