import { callLinkOf, type CallLink, type Entry } from "../conversation/entry";
import { pairByOccurrence } from "../conversation/occurrences";
import { compileCondition } from "../json/condition";
import { listWithFields } from "../json/expectation";
import { obtain, own } from "../json/record";
import { compileAt, ruleError } from "../json/rule-error";
import { orderingFaults } from "./ordering-faults";
import type { OrderingPack } from "./ordering-pack";
import type { Reorderer } from "./reorderer";

/** An entry that fits a slot. */
interface Member {
  position: number;
  slot: number;
  isCall: boolean;
  isResult: boolean;
}

/** The members that show at a call's position. */
type Groups = Map<Member, Member[]>;

/** Compiles an ordering pack. */
export function compileReorderer(pack: OrderingPack, source: string): Reorderer {
  const slotOf = ({ role, hookEvent }: CallLink) =>
    pack.slots.findIndex(
      ({ takes, hookEvents }) => takes.includes(role) && (!hookEvents || hookEvents.includes(hookEvent!)),
    );
  const resultSlot = slotOf({ role: "result", id: "" });
  if (resultSlot < 0 || slotOf({ role: "call", id: "" }) < 0) {
    throw ruleError({ source, pointer: "/slots" }, 'one slot must take "call", and one "result"');
  }
  const transient = compileAt(
    { source, pointer: "/onlyIfLast" },
    () => pack.onlyIfLast && compileCondition(pack.onlyIfLast),
  );

  function membersById(entries: readonly Entry[]): Map<string, Member[]> {
    const byId = new Map<string, Member[]>();
    entries.forEach((entry, position) => {
      const link = callLinkOf(entry);
      if (!link) return;
      const slot = slotOf(link);
      if (slot < 0) return;
      obtain(byId, link.id, () => []).push({
        position,
        slot,
        isCall: link.role === "call",
        isResult: link.role === "result",
      });
    });
    return byId;
  }

  return {
    profiles: pack.profiles,
    ruleFaults: orderingFaults(pack),
    examples: pack.examples?.map(({ description, entries, order }) => ({
      description,
      op: "reorder",
      input: { entries },
      schema: listWithFields(order.map((uuid) => ({ uuid }))),
    })),
    reorder(entries, tail = []) {
      // A position with a group shows that group in place of its entry. An entry that moved or is hidden has an empty one.
      const shows = new Array<Member[] | undefined>(entries.length);
      for (const members of membersById(entries).values()) {
        const calls = members.filter((member) => member.isCall);
        if (calls.length === 0 && pack.orphans === "keep") continue;
        for (const member of members) shows[member.position] = [];
        if (calls.length === 0) continue;
        const groups =
          pack.repeatedIds === "last-wins" ? lastWins(members, calls) : byOccurrence(members, calls, resultSlot);
        for (const [call, group] of groups) shows[call.position] = group.sort((a, b) => a.slot - b.slot);
      }
      let ordered: Entry[] = [];
      entries.forEach((entry, position) => {
        const group = shows[position];
        if (group === undefined) ordered.push(entry);
        else for (const member of group) ordered.push(entries[member.position]!);
      });
      if (transient) {
        const last = ordered.length + tail.length - 1;
        ordered = ordered.filter((entry, index) => index === last || !transient((field) => own(entry, field)));
      }
      return ordered.concat(tail);
    },
  };
}

function lastWins(members: Member[], calls: Member[]): Groups {
  const lastResult = members.findLast((member) => member.isResult);
  const shown = members.filter(
    (member) => member === calls.at(-1) || member === lastResult || !(member.isCall || member.isResult),
  );
  return new Map([[calls[0]!, shown]]);
}

/** A hook or progress entry goes with the result on its slot's side, unless the id is used again in between. */
function byOccurrence(members: Member[], calls: Member[], resultSlot: number): Groups {
  if (calls.length === 1) return new Map([[calls[0]!, members]]);
  const owners = pairByOccurrence(members.filter((member) => member.isCall || member.isResult));
  let nextOwner: Member | undefined;
  for (const member of members.toReversed()) {
    if (member.isCall || member.isResult) nextOwner = owners.get(member);
    else if (nextOwner && member.slot < resultSlot) owners.set(member, nextOwner);
  }
  const groups: Groups = new Map(calls.map((call) => [call, []]));
  let current = calls[0]!;
  for (const member of members) {
    if (member.isCall || member.isResult) current = owners.get(member) ?? member;
    groups.get(owners.get(member) ?? current)!.push(member);
  }
  return groups;
}
