import { isRecord, type JsonObject } from "../../json/record";
import { ILLEGAL_IN_ID, type Format, type Traits } from "./format";
import { readMessage } from "./history-reader";
import { Item, type Part } from "./view";

// A round is an answer, with the user's messages that follow it. Nearly every round of a history is plain: no rule
// would find or change anything in it. To leave those out of the view saves most of the time of a check.
// A new rule must agree with `isPlain`; the test beside this file compares the two.

/** Matching results to calls is quadratic here, so a larger round goes to the view. */
const MOST_CALLS = 64;

/** The entries that the rules need to see. */
export interface Screened {
  indexes: number[];
  /** The id of every call, in the view or not. */
  ids: readonly string[];
}

/** Rounds are known by their number. */
interface Rounds {
  /** Each round's first entry. */
  starts: number[];
  /** The rounds that the view needs. */
  needed: Set<number>;
  ids: string[];
  /** The hash of each of `ids`, and its round. To sort these finds a reused id sooner than a Set of the ids would. */
  hashes: number[];
  callRounds: number[];
  /** The hashes of ids that are answered outside their round, or are used again. */
  doubtful: Set<number>;
  /** The present round's calls that have no result yet. */
  open: string[];
  lastThinking: number;
  firstServerTool: number;
}

/** Screens a list of bare messages. Gives undefined for any other list, such as the entries of a tree. */
export function screen(list: readonly unknown[], format: Format): Screened | undefined {
  const rounds: Rounds = {
    starts: [0],
    needed: new Set(),
    ids: [],
    hashes: [],
    callRounds: [],
    doubtful: new Set(),
    open: [],
    lastThinking: 0,
    firstServerTool: list.length,
  };
  const { starts, needed, open } = rounds;
  let role: Item["role"];
  for (let index = 0; index < list.length; index++) {
    const entry = list[index];
    if (!isBare(entry, format)) return undefined;
    const item = new Item(index);
    readMessage(format, entry, item);
    if (!item.role) continue;
    if (item.role === "assistant" && role === "user") {
      if (open.length > 0) needed.add(starts.length - 1);
      while (open.length > 0) open.pop();
      starts.push(index);
    }
    if (item.skipped || (item.role === "assistant" && role === "assistant")) needed.add(starts.length - 1);
    for (const part of item.parts)
      if (!isPlain(part, rounds, format.traits) || part.flaws) needed.add(starts.length - 1);
    role = item.role;
  }
  return { indexes: neededEntries(rounds, list.length), ids: rounds.ids };
}

function isBare(entry: unknown, format: Format): entry is JsonObject {
  return isRecord(entry) && format.messageOf(entry) === entry && !(format.tree && format.tree.parentField in entry);
}

/** Notes a part of the present round, and says whether it is as a plain round has it. */
function isPlain({ kind, id, item }: Part, rounds: Rounds, { strictIds, longestSafeId }: Traits): boolean {
  const { open, starts } = rounds;
  const round = starts.length - 1;
  if (kind === "call") {
    rounds.ids.push(id);
    rounds.hashes.push(hashOf(id));
    rounds.callRounds.push(round);
    if (open.length === MOST_CALLS) return false;
    open.push(id);
    return id !== "" && id.length <= (longestSafeId ?? id.length) && !(strictIds && ILLEGAL_IN_ID.test(id));
  }
  if (kind === "result" || kind === "serverCall" || kind === "serverResult") {
    const at = kind === "result" && item.role === "user" ? open.indexOf(id) : -1;
    if (at >= 0) {
      open[at] = open[open.length - 1]!;
      open.pop();
      return true;
    }
    if (kind !== "result") rounds.firstServerTool = Math.min(rounds.firstServerTool, round);
    rounds.doubtful.add(hashOf(id));
    needWithNeighbours(rounds, round);
    return false;
  }
  if (kind === "signedThinking") rounds.lastThinking = round;
  return kind !== "emptyText" && kind !== "emptyCallList" && (item.role === "assistant" || open.length === 0);
}

function neededEntries(rounds: Rounds, length: number): number[] {
  const { starts, needed, hashes, doubtful } = rounds;
  const sorted = new Int32Array(hashes).sort();
  for (let at = 1; at < sorted.length; at++) if (sorted[at] === sorted[at - 1]) doubtful.add(sorted[at]!);
  for (let call = 0; doubtful.size > 0 && call < hashes.length; call++)
    if (doubtful.has(hashes[call]!)) needWithNeighbours(rounds, rounds.callRounds[call]!);
  // A server tool may stay open across any number of rounds. The rules also ask what stands at the end, and where
  // the last signed thinking is.
  for (let round = Math.min(rounds.firstServerTool, starts.length - 1); round < starts.length; round++)
    needWithNeighbours(rounds, round);
  needed.add(rounds.lastThinking);
  const indexes: number[] = [];
  for (const round of Int32Array.from(needed).sort())
    for (let index = starts[round] ?? length; index < (starts[round + 1] ?? length); index++) indexes.push(index);
  return indexes;
}

/** A result that moves may leave its message empty, and then the turns on each side of it merge. */
function needWithNeighbours({ needed }: Rounds, round: number): void {
  needed
    .add(round - 1)
    .add(round)
    .add(round + 1);
}

/** FNV-1a, cut to a small integer. Two ids that collide only bring their rounds into the view. */
function hashOf(id: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = 0; at < id.length; at++) hash = Math.imul(hash ^ id.charCodeAt(at), 0x01000193);
  return hash >> 1;
}
