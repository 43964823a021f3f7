import { obtain } from "../json/record";
import type { CallPart, EntryReading, HistoryPart, ResultPart } from "./entry-reading";

/** The calls of one name in one answer that have no result yet, in order. */
interface Batch {
  answer: number;
  ids: Set<string>;
}

/**
 * Gives ids to the calls and results that have none and pair by name. A result answers the first open call of its name in
 * the latest answer that has one.
 */
export class NamePairing {
  private readonly batches = new Map<string, Batch[]>();
  private readonly storedIds = new Map<string, Batch>();
  private count = 0;
  private answer = 0;
  private lastRole: EntryReading["role"];

  withIds(reading: EntryReading): EntryReading {
    if (!reading.role) return reading;
    if (reading.role === "assistant" && this.lastRole !== "assistant") this.answer++;
    this.lastRole = reading.role;
    if (!reading.parts.some(pairsByName)) return reading;
    return { ...reading, parts: reading.parts.map((part) => this.withId(part)) };
  }

  private withId(part: HistoryPart): HistoryPart {
    if (!pairsByName(part)) return part;
    return { ...part, id: part.type === "call" ? this.open(part) : this.close(part) };
  }

  private open({ id: stored, name }: CallPart): string {
    const id = stored || this.newId(name);
    const batches = obtain(this.batches, name, () => []);
    if (batches.at(-1)?.answer !== this.answer) batches.push({ answer: this.answer, ids: new Set() });
    batches.at(-1)!.ids.add(id);
    if (stored) this.storedIds.set(id, batches.at(-1)!);
    return id;
  }

  private close({ id: stored, name = "" }: ResultPart): string {
    if (this.storedIds.has(stored)) {
      this.storedIds.get(stored)!.ids.delete(stored);
      return stored;
    }
    const batches = this.batches.get(name) ?? [];
    while (batches.at(-1)?.ids.size === 0) batches.pop();
    for (const id of batches.at(-1)?.ids ?? []) {
      // Two ids that differ are two calls.
      if (stored && this.storedIds.has(id)) continue;
      batches.at(-1)!.ids.delete(id);
      return id;
    }
    return stored || this.newId(name);
  }

  private newId(name: string): string {
    this.count++;
    return `${name}#${this.count}`;
  }
}

function pairsByName(part: HistoryPart): part is CallPart | ResultPart {
  return part.type === "call" ? part.pairsByName === true : part.type === "result" && part.name !== undefined;
}
