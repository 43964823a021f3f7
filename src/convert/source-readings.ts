import { resultOutcome } from "../history/call-outcomes";
import { outcomeOf } from "../history/read-history";
import type { CallPart, EntryReading, HistoryPart, ResultPart } from "../history/entry-reading";
import type { InnerCall, InnerCallReader } from "../history/history-format";
import type { ReadEntry } from "../history/stored-history";
import { Outcome, type Item, type Part } from "../history/view";
import { isRecord, type JsonObject } from "../json/record";

/** A call that another call made, with what it gave. */
export type MadeCall = Required<Pick<InnerCall, "name" | "ending">> & { input: JsonObject };

/** What each entry of a source said. The view keeps no content, and this saves parsing the source a second time. */
export class SourceReadings {
  /** By the entry's index. */
  readonly all: EntryReading[] = [];
  /** The working folder at each entry. */
  readonly folders: (string | undefined)[] = [];
  /** How many entries are messages, sent or not. */
  messages = 0;
  /** How many calls those hold. */
  calls = 0;
  /** The main agent's last working folder. */
  cwd: string | undefined;
  private readonly held = new Map<number, EntryReading[]>();
  private readonly replacements = new Map<EntryReading, readonly HistoryPart[]>();
  private readonly lastCalls = new Map<string, CallPart>();
  private readonly failed = new Set<CallPart>();
  /** The ids of the failures that were told before any call had that id. */
  private readonly failedEarly = new Set<string>();

  /** @param filedUnder - The folder that its agent files it under, which counts whatever the entries name. */
  constructor(
    private readonly inner?: InnerCallReader,
    private readonly filedUnder?: string,
  ) {
    this.cwd = filedUnder;
  }

  add({ index, entry, reading, held }: ReadEntry): void {
    this.inner?.add(entry);
    this.all[index] = reading;
    if (reading.agent === undefined || this.cwd === undefined) this.cwd = this.filedUnder ?? reading.cwd ?? this.cwd;
    this.folders[index] = this.cwd;
    this.note(reading);
    if (!held) return;
    const readings = held.map((one) => one.reading);
    this.held.set(index, readings);
    for (const one of readings) this.note(one);
  }

  private note({ role, parts }: EntryReading): void {
    if (role) this.messages++;
    for (const part of parts) {
      if (role && part.type === "call") {
        this.calls++;
        this.lastCalls.set(part.id, part);
        if (this.failedEarly.delete(part.id)) this.failed.add(part);
      } else if (!role && part.type === "result" && isFailure(part)) {
        const call = this.lastCalls.get(part.id);
        if (call) this.failed.add(call);
        else this.failedEarly.add(part.id);
      }
    }
  }

  /** Undefined for an item that a repair made. */
  of({ index, heldAt }: Item): EntryReading | undefined {
    return heldAt === undefined ? this.all[index] : this.held.get(index)![heldAt];
  }

  /** A part as it was stored. */
  partOf({ source, position }: Part): HistoryPart {
    return this.of(source)!.parts[position]!;
  }

  /** The calls that a stored one made, as a script does, if each is on record with its result and ran in its folder. */
  callsMadeBy(call: Parameters<InnerCallReader["callsIn"]>[0]): MadeCall[] | undefined {
    const calls = this.inner?.callsIn(call) ?? [];
    const isWhole = ({ ending, input, unknown, cwd = call.cwd }: InnerCall) =>
      ending !== undefined && isRecord(input) && unknown === undefined && cwd === call.cwd;
    return calls.length > 0 && calls.every(isWhole) ? (calls as MadeCall[]) : undefined;
  }

  /** Whether an entry apart from its result says that a call failed. */
  isToldFailed(call: CallPart): boolean {
    return this.failed.has(call);
  }

  /** Takes note of the last edit of each of these items. */
  findReplacements(items: readonly Item[]): void {
    const edits = items.flatMap((item) => this.of(item)?.edits ?? []);
    if (edits.length === 0) return;
    const byTarget = new Map(edits.map(({ target, parts }) => [target, parts]));
    for (const item of items) {
      const parts = item.link && byTarget.get(item.link.id);
      if (parts) this.replacements.set(this.of(item)!, parts);
    }
  }

  /** The parts that are sent in place of an item's own, if an edit gave any. */
  replacementOf(item: Item): readonly HistoryPart[] | undefined {
    return this.replacements.size === 0 ? undefined : this.replacements.get(this.of(item)!);
  }
}

/** Whether a result says that its call failed or was denied, or is one that a repair made up and flagged. */
export function isFailure(result: ResultPart): boolean {
  const outcome = resultOutcome(result);
  return outcome === "failure" || outcome === "denied" || outcomeOf(result) === Outcome.Placeholder;
}
