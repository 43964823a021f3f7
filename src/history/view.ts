// The one view of a history that every rule works on. It holds no content, only what stands where, so that a file of
// any size fits in memory. It is built from what a format reads, and is never shown to a format.
// A gigabyte has a million parts, so the fields that few of them need are optional, and take no room until they are set.

import type { Approval, EntryReading, ItemId } from "./entry-reading";

/** What a part of a message is to the rules. */
export type PartKind =
  | "call"
  | "result"
  | "serverCall"
  | "serverResult"
  | "emptyText"
  | "emptyCallList"
  | "repeatedCall"
  | "approval"
  | "thinking"
  | "signedThinking"
  | "content"
  | "unknown";

/** Of two results for one call, the higher wins. */
export enum Outcome {
  Placeholder,
  Error,
  Success,
}

/** What is wrong inside a part. */
export interface Flaws {
  /** The path of a lone surrogate. */
  surrogate?: string;
  /** A call's arguments are not a JSON object. */
  cutOff?: boolean;
  noArguments?: boolean;
  /** The tool's name, where some API rejects it. */
  badName?: string;
  /** The id of the entry that starts with this part, where the API rejects it. */
  badItemId?: ItemId;
  /** The tools that a result refers to, which the request may lack. */
  toolReferences?: readonly string[];
  emptyError?: boolean;
  mediaInError?: boolean;
  /** A result holds an empty text block. */
  emptyText?: boolean;
  /** Empty text is all that its message has, and is not even a block. */
  emptyMessage?: boolean;
}

/** What a format has said of a part, where that is unusual. */
export interface Marks {
  approval?: Approval;
  needsNoResult?: boolean;
  needsFollower?: boolean;
  /** A call is signed. */
  signed?: boolean;
  /** It pairs by name, so its id may be one that is stored nowhere. */
  pairsByName?: boolean;
}

/** How a part is to be written differently. */
export interface Edit {
  /** It is new: text, or with `call`, a result for that call. */
  text?: string;
  call?: Part;
  /** It is new, and is no result. */
  made?: { type: "text" | "thinking"; text: string };
  /** A result or thinking becomes text, under this label. */
  label?: string;
  /** With `label`: only the result's attachments are taken. */
  onlyAttachments?: boolean;
  /** An error result gives up its attachments, and says this if it has nothing else. */
  errorText?: string;
  /** The tool's new name. */
  name?: string;
  noArguments?: boolean;
  signed?: boolean;
  renamed?: boolean;
  standIn?: boolean;
  wellFormed?: boolean;
  noEmptyText?: boolean;
  /** Its entry's new id, or null for none. */
  itemId?: string | null;
  /** A result no longer refers to these tools. */
  withoutTools?: readonly string[];
}

/** One block of a message, or a whole message where the format has no blocks. */
export class Part {
  /** The item that holds it now. */
  item: Item;
  /** A call's result, or a result's call. For an approval, see `linkApprovals`. */
  partner: Part | undefined = undefined;
  outcome = Outcome.Success;
  marks: Marks | undefined = undefined;
  flaws?: Flaws;
  edit?: Edit;

  constructor(
    public kind: PartKind,
    /** The item that it was read from, or that it was made for. */
    readonly source: Item,
    /** Its index among the parts that the format read in the source. */
    readonly position: number,
    public id = "",
  ) {
    this.item = source;
  }
}

export function isThinking({ kind }: Part): boolean {
  return kind === "thinking" || kind === "signedThinking";
}

const NO_PARTS: readonly Part[] = [];

/** A message, or a line of a transcript. */
export class Item {
  /** Undefined for an entry that the model never sees. */
  role: "user" | "assistant" | undefined = undefined;
  /** Most items have one part, and a list around it would be half as large again. */
  private content: Part | readonly Part[] = NO_PARTS;
  /** The lines of one answer share this. */
  group: string | undefined = undefined;
  /** The owner leaves this answer out when it sends the history. */
  skipped?: boolean;
  /** It is an answer of another model than the one that gets the next request. */
  isOfOtherModel?: boolean;
  /** Its position among the entries that a compaction holds. `index` is then the compaction's. */
  heldAt?: number;
  /** The index of its turn. */
  turn = -1;
  /** Whether it must be written again. */
  changed?: boolean;
  /** Its place in the tree, in a format that has one. */
  link: Link | undefined = undefined;

  constructor(
    /** Its index among the entries as they were read; -1 if it is new. */
    readonly index: number,
  ) {}

  /** With `partAt`, it spares a loop over a whole history the list that `parts` makes of a single part. */
  get partCount(): number {
    return this.content instanceof Part ? 1 : this.content.length;
  }

  partAt(position: number): Part {
    return this.content instanceof Part ? this.content : this.content[position]!;
  }

  get parts(): readonly Part[] {
    return this.content instanceof Part ? [this.content] : this.content;
  }

  set parts(parts: readonly Part[]) {
    this.content = parts.length === 1 ? parts[0]! : parts;
  }
}

/** An entry's place in a tree. */
export interface Link {
  id: string;
  /** The parent's id, as it was read, or as it is once a shared id is mended. */
  parent: string | null;
  /**
   * Tells an entry that was written again from a different one with the same id. Few histories need it, so where the
   * entry is in memory anyway, its reading stands here until one does.
   */
  fingerprint?: number | EntryReading;
  /** `beside`: a parallel call or result that the owner finds, though no parent link leads through it. `stray`: one that it does not find. */
  place: "chain" | "beside" | "stray" | "abandoned";
  kind?: "progress" | "opening";
}

/** A fault in the parent links. The view is read as if it were mended, but for a `root`, which may be intended. */
export interface LinkFault {
  kind: "missing" | "null" | "root" | "cycle" | "bypass";
  item: Item;
  /** The entry that should be its parent. */
  parent: Item | undefined;
  /** How many messages a bypass leaves out. */
  lost?: number;
  /** Set where the item is no part of the chain, but says where to resume it. */
  isPointer?: boolean;
}

/** An id that different entries have. The view is read as if it were mended. */
export interface SharedId {
  id: string;
  /** The last of those entries, which keeps it. */
  item: Item;
  /** The entries whose own id or whose parent's is no longer the stored one. */
  relinked: Item[];
}

/** A line that did not parse. */
export interface TornLine {
  line: number;
  /** A later line, where an entry spans several. */
  lastLine: number;
  /** The text of each whole entry that it held, as one line of JSON. */
  entries: string[];
  /** What had to be corrected in those, such as "a trailing comma". */
  flaws: string[];
  /** What is left beside those. */
  fragment: string;
  isLast: boolean;
}

/** The conversation that the owner of a history would send, and the faults in its links. */
export interface Followed {
  items: Item[];
  faults: LinkFault[];
  /** The index of the last entry of a tree that is no part of the conversation. */
  lastAbandoned?: number;
  /** The first entry of each branch that leaves the chain, with the entry that it hangs from. */
  branches?: Map<Item, Item>;
  sharedIds?: SharedId[];
  /** The earlier writings of each entry that was written again. */
  copies?: Map<Item, Item[]>;
}
