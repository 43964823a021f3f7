import { isRecord, type JsonObject } from "../../json/record";
import { ILLEGAL_IN_ID, type Format } from "./format";
import { readMessage } from "./history-reader";
import { Item, type Part } from "./view";

// A round is an answer, with the user's messages that follow it. Nearly every round of a history is plain: no rule
// would find or change anything in it. To leave those out of the view saves most of the time of a check.
// A new rule must agree with `Rounds`; the test beside this file compares the two.

/** Matching results to calls is quadratic here, so a larger round goes to the view. */
const MOST_CALLS = 64;

/** The entries that the rules need to see. */
export interface Screened {
  indexes: number[];
  /** The id of every call, in the view or not. */
  ids: ReadonlySet<string>;
}

/** Screens a list of bare messages. Gives undefined for any other list, such as the entries of a tree. */
export function screen(list: readonly unknown[], format: Format): Screened | undefined {
  const rounds = new Rounds(format);
  for (let index = 0; index < list.length; index++) {
    const entry = list[index];
    if (!isBare(entry, format)) return undefined;
    const item = new Item(index);
    readMessage(format, entry, item);
    rounds.add(item);
  }
  return { indexes: rounds.finish(list.length), ids: rounds.ids };
}

function isBare(entry: unknown, format: Format): entry is JsonObject {
  return isRecord(entry) && format.messageOf(entry) === entry && !(format.tree && format.tree.parentField in entry);
}

class Rounds {
  readonly ids = new Set<string>();
  /** Each round's first entry. */
  private readonly starts = [0];
  private readonly irregular = new Set<number>();
  /** Ids that are used again, or answered outside their round. They make each round that calls them irregular. */
  private readonly doubtful = new Set<string>();
  private readonly callIds: string[] = [];
  private readonly callRounds: number[] = [];
  /** The present round's calls that have no result yet. */
  private readonly open: string[] = [];
  private role: Item["role"];
  private lastThinking = 0;
  /** A server tool may stay open across rounds, so every round from there on is needed. */
  private firstServerTool = Infinity;

  constructor(private readonly format: Format) {}

  add(item: Item): void {
    if (!item.role) return;
    if (item.role === "assistant" && this.role === "user") {
      this.close();
      this.starts.push(item.index);
    }
    const round = this.starts.length - 1;
    let isPlain = !item.skipped && !(item.role === "assistant" && this.role === "assistant");
    for (const part of item.parts) isPlain = this.take(part, round) && isPlain && !part.flaws;
    if (!isPlain) this.irregular.add(round);
    this.role = item.role;
  }

  /** The entries of the irregular rounds, and of their neighbours, which a mend may reach. */
  finish(length: number): number[] {
    const { starts, irregular, doubtful } = this;
    this.close();
    if (doubtful.size > 0)
      this.callIds.forEach((id, call) => doubtful.has(id) && irregular.add(this.callRounds[call]!));
    // The rules also ask what stands at the end, and where the last signed thinking is.
    irregular.add(starts.length - 1).add(this.lastThinking);
    const indexes: number[] = [];
    starts.forEach((start, round) => {
      const isNear = irregular.has(round) || irregular.has(round - 1) || irregular.has(round + 1);
      if (isNear || round + 1 >= this.firstServerTool)
        for (let index = start; index < (starts[round + 1] ?? length); index++) indexes.push(index);
    });
    return indexes;
  }

  /** Notes a part, and says whether it is plain. */
  private take({ kind, id, item }: Part, round: number): boolean {
    const { open } = this;
    switch (kind) {
      case "serverCall":
      case "serverResult":
        this.firstServerTool = Math.min(this.firstServerTool, round);
        this.doubtful.add(id);
        return false;
      case "call": {
        if (this.ids.size === this.ids.add(id).size) this.doubtful.add(id);
        this.callIds.push(id);
        this.callRounds.push(round);
        return open.length < MOST_CALLS && open.push(id) > 0 && this.isLegal(id);
      }
      case "result": {
        const at = item.role === "user" ? open.indexOf(id) : -1;
        if (at < 0) this.doubtful.add(id);
        else open[at] = open.at(-1)!;
        return at >= 0 && open.pop() !== undefined;
      }
      case "emptyText":
      case "emptyCallList":
        return false;
      default:
        if (kind === "signedThinking") this.lastThinking = round;
        return item.role === "assistant" || open.length === 0;
    }
  }

  private isLegal(id: string): boolean {
    const { strictIds, longestSafeId = Infinity } = this.format.traits;
    return id !== "" && id.length <= longestSafeId && !(strictIds && ILLEGAL_IN_ID.test(id));
  }

  private close(): void {
    if (this.open.length === 0) return;
    this.irregular.add(this.starts.length - 1);
    this.open.length = 0;
  }
}
