import { obtain } from "../json/record";
import type { CallPart, EntryReading, HistoryPart, ResultPart } from "./entry-reading";

/** A call that has been read. */
interface NamedCall {
  id: string;
  batch: Batch;
  isOpen: boolean;
}

/** The calls of one name in one answer. */
interface Batch {
  answer: number;
  all: Queue;
  /** Those that were stored with no id. */
  unnumbered: Queue | undefined;
}

/** Calls in their order, of which those before `first` are known to have a result. */
interface Queue {
  calls: NamedCall[];
  first: number;
}

/**
 * Gives ids to the calls and results that have none and pair by name. A result answers the first open call of its name in
 * the latest answer that has one.
 */
export class NamePairing {
  private readonly batches = new Map<string, Batch[]>();
  /** The latest call with each stored id. It is let go once a result has named it, so that a long file holds only ids. */
  private readonly byStoredId = new Map<string, NamedCall | undefined>();
  private count = 0;
  private answer = 0;
  private lastRole: EntryReading["role"];

  withIds(reading: EntryReading): EntryReading {
    if (!reading.role) return reading;
    if (reading.role === "assistant" && this.lastRole !== "assistant") this.answer++;
    this.lastRole = reading.role;
    let changed: HistoryPart[] | undefined;
    for (let index = 0; index < reading.parts.length; index++) {
      const part = reading.parts[index]!;
      if (!pairsByName(part)) continue;
      const id = part.type === "call" ? this.open(part) : this.close(part);
      if (id === part.id) continue;
      changed ??= [...reading.parts];
      changed[index] = { ...part, id };
    }
    return changed ? { ...reading, parts: changed } : reading;
  }

  private open({ id: stored, name }: CallPart): string {
    const batches = this.openBatchesOf(name);
    if (batches.at(-1)?.answer !== this.answer)
      batches.push({ answer: this.answer, all: { calls: [], first: 0 }, unnumbered: undefined });
    const batch = batches.at(-1)!;
    const namesake = this.byStoredId.get(stored);
    if (namesake?.isOpen && namesake.batch === batch) return stored;

    const call = { id: stored || this.newId(name), batch, isOpen: true };
    batch.all.calls.push(call);
    if (stored) {
      this.byStoredId.set(stored, call);
    } else {
      batch.unnumbered ??= { calls: [], first: 0 };
      batch.unnumbered.calls.push(call);
    }
    return call.id;
  }

  private close({ id: stored, name = "" }: ResultPart): string {
    const named = this.byStoredId.get(stored);
    if (named) {
      named.isOpen = false;
      this.byStoredId.set(stored, undefined);
    }
    if (named || this.byStoredId.has(stored)) return stored;

    const batch = this.openBatchesOf(name).at(-1);
    // Two ids that differ are two calls.
    const call = firstOpen(stored ? batch?.unnumbered : batch?.all);
    if (!call) return stored || this.newId(name);
    call.isOpen = false;
    return call.id;
  }

  /** The batches of a name, up to the last that has an open call. */
  private openBatchesOf(name: string): Batch[] {
    const batches = obtain(this.batches, name, () => []);
    while (batches.length > 0 && !firstOpen(batches.at(-1)!.all)) batches.pop();
    return batches;
  }

  private newId(name: string): string {
    this.count++;
    return `${name}#${this.count}`;
  }
}

function firstOpen(queue: Queue | undefined): NamedCall | undefined {
  if (!queue) return undefined;
  while (queue.first < queue.calls.length && !queue.calls[queue.first]!.isOpen) queue.first++;
  return queue.calls[queue.first];
}

function pairsByName(part: HistoryPart): part is CallPart | ResultPart {
  return part.type === "call" ? part.pairsByName === true : part.type === "result" && part.name !== undefined;
}
