import type { CallPart } from "../../history/entry-reading";
import type { InnerCallReader } from "../../history/history-format";
import type { ReadEntry } from "../../history/stored-history";
import { obtain } from "../../json/record";
import type { FileEdit } from "../model";
import type { Step } from "../step";
import type { EditReader } from "./edit-reader";

type WholeCall = Pick<CallPart, "id" | "name" | "input"> & { cwd?: string };

/** Finds the edits of one history's calls, also of the calls inside them. */
export class HistoryEdits {
  private readonly calls = new Map<Step, WholeCall>();
  private cwd: string | undefined;

  constructor(
    private readonly reader: EditReader,
    private readonly inner: InnerCallReader | undefined,
  ) {}

  /** Reads an entry, and gives its steps. Making those cuts its long strings, so the inputs are copied first. */
  add({ entry, reading }: ReadEntry, makeSteps: () => Step[]): Step[] {
    this.inner?.add(entry);
    this.cwd = reading.cwd ?? this.cwd;
    this.reader.noteFolder(this.cwd);
    const byId = new Map<unknown, WholeCall[]>();
    for (const part of reading.parts) {
      if (part.type !== "call") continue;
      const { id, name, input } = part;
      obtain(byId, id, () => []).push({ id, name, input: structuredClone(input), cwd: this.cwd });
    }
    const steps = makeSteps();
    for (const step of steps) {
      const call = step.head?.kind === "call" ? byId.get(step.callId)?.shift() : undefined;
      if (call) this.calls.set(step, call);
    }
    return steps;
  }

  /** Gives each call's step its edits. Only the whole history tells which calls a stored one holds. */
  end(): void {
    for (const [step, call] of this.calls) step.edits = this.editsOf(call);
  }

  private editsOf(call: WholeCall): FileEdit[] {
    const held = this.inner?.callsIn(call) ?? [{ ...call, ending: undefined }];
    // Where the record tells how the calls of a script ended, one with no ending was denied or never reached.
    const tellsEndings = held.some(({ ending }) => ending);
    return held.flatMap(({ name, input, cwd = call.cwd, ending }) => {
      const edits = this.reader.editsOf(name, input, cwd);
      return tellsEndings ? edits.map((edit) => ({ ...edit, isMade: ending?.isError === false })) : edits;
    });
  }
}
