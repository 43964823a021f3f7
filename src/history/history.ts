import { obtain } from "../json/record";
import type { FormatTraits, HistoryFormat, RequestFacts } from "./history-format";
import { pairParts } from "./pair-parts";
import { PartList, type Position } from "./part-list";
import { Turn } from "./turn";
import {
  Item,
  Part,
  type Edit,
  type Followed,
  type LinkFault,
  type PartKind,
  type SharedId,
  type TornLine,
} from "./view";

type PartsByKind = Record<Exclude<PartKind, "content" | "unknown">, Part[]>;

/** A conversation as the rules see it, and the edits that they may make to it. */
export class History {
  /** The conversation, in order, with the entries that the model never sees. */
  items: Item[];
  turns: Turn[] = [];
  /** The conversation as it was read. */
  readonly original: readonly Item[];
  /** A rule takes one out when it has mended it. */
  readonly linkFaults: Set<LinkFault>;
  readonly relinked = new Set<Item>();
  /** A rule takes one out when it has mended it. */
  readonly sharedIds: Set<SharedId>;
  /** The entries, in the conversation or not, that are to be written with the ids that their links now have. */
  readonly reidentified = new Set<Item>();
  /** The earlier writings of each entry that was written again. */
  readonly copies: ReadonlyMap<Item, Item[]>;
  /** The index of the last entry of a tree that is no part of the conversation; -1 if there is none. */
  readonly lastAbandoned: number;
  /** The first entry of each branch that leaves the chain, with the entry that it hangs from. */
  readonly branches: ReadonlyMap<Item, Item>;
  /** The entries outside the conversation that say where to resume it, each with the id that it should name. */
  readonly repointed = new Map<Item, string>();
  /** The items that were moved or made, each with the entry that it is to be written after. */
  readonly placed = new Map<Item, Item>();
  /** Content that was taken out, to be sent later. */
  readonly deferred: Part[] = [];
  /** Content that was taken out for good. */
  readonly dropped: Part[] = [];
  readonly reusedIds: Set<string>;
  private readonly ids: Map<string, Part>;
  private readonly inserted = new Map<Item, Item[]>();
  private readonly lifted = new Set<Item>();
  /** The items whose parts have changed since the last `refresh`, which writes them back. */
  private readonly edited = new Map<Item, PartList>();
  private readonly claimedIds = new Set<string>();
  private lastAnswer = -1;
  private endsInResults = false;
  private isStale = true;

  constructor(
    readonly format: HistoryFormat,
    readonly traits: FormatTraits,
    readonly request: RequestFacts,
    { items, faults, sharedIds, copies = new Map(), branches = new Map(), lastAbandoned = -1 }: Followed,
    readonly tornLines: Set<TornLine>,
  ) {
    this.original = items;
    this.items = items;
    this.linkFaults = new Set(faults);
    this.sharedIds = new Set(sharedIds);
    this.copies = copies;
    this.branches = branches;
    this.lastAbandoned = lastAbandoned;
    ({ ids: this.ids, reused: this.reusedIds } = pairParts(items));
    this.refresh();
  }

  /** The parts of one kind, in order. They are listed once for all the rules. */
  readonly byKind: PartsByKind = noParts();
  /** The parts that have flaws. */
  flawed: Part[] = [];

  /** Whether nothing but results follows a call: in a transcript, it may still be running. */
  isAtEnd({ item }: Part): boolean {
    const turnsAfter = this.turns.length - 1 - item.turn;
    return Boolean(this.traits.isTranscript) && (turnsAfter === 0 || (turnsAfter === 1 && this.endsInResults));
  }

  /** Whether a later answer in a transcript shows that the provider took the history with this item in it. */
  wasTaken({ turn }: Item): boolean {
    return Boolean(this.traits.isTranscript) && turn < this.lastAnswer;
  }

  /** Reserves an id for a call, unless another call has it. */
  claimId(id: string): boolean {
    if (this.ids.has(id) || this.claimedIds.has(id)) return false;
    this.claimedIds.add(id);
    return true;
  }

  /** Changes how a part is written. */
  edit(part: Part, edit: Edit, kind = part.kind): void {
    part.edit = { ...part.edit, ...edit };
    part.item.changed = true;
    if (kind !== part.kind) this.isStale = true;
    part.kind = kind;
  }

  /** An item's parts as the mends so far have left them. Its own `parts` are as they were at the last `refresh`. */
  partsOf(item: Item): readonly Part[] {
    return this.edited.get(item)?.toArray() ?? item.parts;
  }

  /** How many parts an item has now. */
  sizeOf(item: Item): number {
    return this.edited.get(item)?.size ?? item.parts.length;
  }

  /** Takes a part out of its item. An item with no parts left is not written. */
  remove(part: Part): void {
    const { item } = part;
    this.editParts(item).remove(part);
    if (this.sizeOf(item) === 0) this.lifted.add(item);
  }

  /** Takes a part out for good. The repair hands it back, so that it can be saved. */
  drop(part: Part): void {
    this.remove(part);
    this.dropped.push(part);
  }

  /** Puts a part into an item, or moves it within its item. */
  insert(part: Part, item: Item, position: Position): void {
    const parts = this.editParts(item);
    parts.remove(part);
    parts.insert(part, position);
    part.item = item;
  }

  private editParts(item: Item): PartList {
    item.changed = true;
    this.isStale = true;
    return obtain(this.edited, item, () => new PartList(item.parts));
  }

  /** Puts a part after an item, and after what was put there before, in an item of its own: its present one, if it can. */
  moveAfter(anchor: Item, part: Part, isNew = false): Item {
    if (!isNew && this.sizeOf(part.item) === 1 && part.item.role === "user")
      return this.moveItemAfter(anchor, part.item);
    if (!isNew) this.remove(part);
    const item = new Item(-1);
    item.role = "user";
    item.parts = [part];
    item.changed = true;
    part.item = item;
    return this.moveItemAfter(anchor, item);
  }

  /** Moves a whole item. */
  moveItemAfter(anchor: Item, item: Item): Item {
    this.lifted.add(item);
    obtain(this.inserted, anchor, () => []).push(item);
    this.placed.set(item, anchor);
    if (item.link) item.link.place = "chain";
    this.isStale = true;
    return item;
  }

  /** Makes a part from another, or for it. */
  newPart(kind: PartKind, from: Part, edit: Edit): Part {
    const part = new Part(kind, from.source, from.position, from.id);
    part.edit = edit;
    return part;
  }

  /** Makes a result for a call. */
  newResult(call: Part, text: string): Part {
    const result = this.newPart(call.kind === "call" ? "result" : "serverResult", call, { text, call });
    result.partner = call;
    call.partner = result;
    return result;
  }

  /** Brings the order and the turns up to date after edits. */
  refresh(): void {
    if (!this.isStale) return;
    for (const [item, parts] of this.edited) item.parts = parts.toArray();
    this.edited.clear();
    if (this.lifted.size > 0) {
      const items: Item[] = [];
      for (const item of this.items) {
        if (!this.lifted.has(item)) items.push(item);
        const after = this.inserted.get(item);
        if (after) for (const moved of after) if (moved.parts.length > 0) items.push(moved);
      }
      this.items = items;
    }
    this.lifted.clear();
    this.inserted.clear();
    this.group();
    this.endsInResults = this.turns.at(-1)?.parts.every(({ kind }) => kind === "result") ?? false;
    this.isStale = false;
  }

  private group(): void {
    const turns: Turn[] = [];
    this.turns = turns;
    const byKind = Object.assign(this.byKind, noParts());
    this.flawed = [];
    this.lastAnswer = -1;
    for (const item of this.items) {
      if (!item.role) continue;
      item.turn = this.turnFor(item);
      const turn = turns[item.turn];
      if (item.role === "assistant" && !item.skipped) this.lastAnswer = item.turn;
      if (turn) turn.add(item);
      else turns.push(new Turn(item));
      for (let position = 0; position < item.partCount; position++) {
        const part = item.partAt(position);
        const { kind } = part;
        // To look a list up by a name that varies is slow, so the two common kinds have theirs at hand.
        if (kind === "call") byKind.call.push(part);
        else if (kind === "result") byKind.result.push(part);
        else if (kind !== "content" && kind !== "unknown") byKind[kind].push(part);
        if (part.flaws) this.flawed.push(part);
      }
    }
  }

  private turnFor({ role, group, link }: Item): number {
    const count = this.turns.length;
    const last = this.turns[count - 1];
    if (link?.place === "stray" || !last) return count;
    if (role === "user") return last.role === "user" ? count - 1 : count;
    if (last.role === "assistant") return this.traits.mergesAnswers && last.first.group === group ? count - 1 : count;
    // A tool may finish while its message is still streaming, which puts its result between that message's lines.
    const resumes =
      group !== undefined &&
      this.turns[count - 2]?.first.group === group &&
      last.parts.every(({ kind }) => kind === "result");
    return resumes ? count - 2 : count;
  }
}

function noParts(): PartsByKind {
  return {
    call: [],
    result: [],
    serverCall: [],
    serverResult: [],
    emptyText: [],
    emptyCallList: [],
    repeatedCall: [],
    approval: [],
    thinking: [],
    signedThinking: [],
  };
}
