// The one view of a history that every rule works on. It holds no content, only what stands where, so that a file of
// any size fits in memory. A format reads into it, and writes from it.

/** What a part of a message is to the rules. */
export type PartKind =
  | "call"
  | "result"
  | "serverCall"
  | "serverResult"
  | "emptyText"
  | "emptyCallList"
  | "signedThinking"
  | "content"
  | "unknown";

/** Of two results for one call, the higher wins. */
export enum Outcome {
  Placeholder,
  Error,
  Success,
}

/** What a format has seen to be wrong inside a part. */
export interface Flaws {
  /** The path of a lone surrogate. */
  surrogate?: string;
  /** A call's arguments are not a JSON object. */
  cutOff?: boolean;
  /** A result holds an empty text block. */
  emptyText?: boolean;
}

/** How a part is to be written differently. */
export interface Edit {
  /** It is new: text, or with `call`, a result for that call. */
  text?: string;
  call?: Part;
  /** A result becomes text, under this label. */
  label?: string;
  renamed?: boolean;
  standIn?: boolean;
  wellFormed?: boolean;
  noEmptyText?: boolean;
}

/** One block of a message, or a whole message where the format has no blocks. */
export class Part {
  /** The item that holds it now. */
  item: Item;
  /** A call's result, or a result's call. */
  partner: Part | undefined = undefined;
  outcome = Outcome.Success;
  flaws: Flaws | undefined = undefined;
  edit: Edit | undefined = undefined;

  constructor(
    public kind: PartKind,
    /** The item that it was read from, or that it was made for. */
    readonly source: Item,
    /** Its index among the source's blocks; -1 if it is no block. */
    readonly block: number,
    public id = "",
  ) {
    this.item = source;
  }
}

/** A message, or a line of a transcript. */
export class Item {
  /** Undefined for an entry that the model never sees. */
  role: "user" | "assistant" | undefined = undefined;
  parts: Part[] = NO_PARTS;
  /** The lines of one answer share this. */
  group: string | undefined = undefined;
  /** The owner leaves this answer out when it sends the history. */
  skipped = false;
  /** The index of its turn. */
  turn = -1;
  /** Whether it must be written again. */
  changed = false;
  /** Its place in the tree, in a format that has one. */
  link: Link | undefined = undefined;

  constructor(
    /** Its index among the entries as they were read; -1 if it is new. */
    readonly index: number,
  ) {}
}

const NO_PARTS = Object.freeze([] as Part[]) as Part[];

/** When a class has no instance left, V8 drops the code that it compiled for it. This one keeps each check warm. */
export const SPECIMEN = new Part("content", new Item(-1), -1);

/** An entry's place in a tree. */
export interface Link {
  id: string;
  /** The parent's id, as it was read. */
  parent: string | null;
  /** `beside`: a parallel call or result that the owner finds, though no parent link leads through it. `stray`: one that it does not find. */
  place: "chain" | "beside" | "stray" | "abandoned";
  kind?: "progress" | "boundary" | "opening";
}

/** Items that the model gets as one message. */
export interface Turn {
  role: "user" | "assistant";
  items: Item[];
  parts: Part[];
}

/** A fault in the parent links. The view is read as if it were mended. */
export interface LinkFault {
  kind: "missing" | "null" | "cycle" | "bypass";
  item: Item;
  /** The entry that should be its parent. */
  parent: Item | undefined;
  /** How many messages a bypass leaves out. */
  lost?: number;
  /** Set where the item is no part of the chain, but points at its end with this field. */
  pointerField?: string;
}

/** A line that did not parse, and how many whole entries it held. */
export interface TornLine {
  line: number;
  recovered: number;
  fragment: string;
  isLast: boolean;
}
