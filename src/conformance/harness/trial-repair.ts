import type { Toolpact } from "../../container/create-toolpact";
import { readHistory } from "../../history/read-history";
import type { StoredHistory } from "../../history/stored-history";
import { TextSource } from "../../io/text-source";
import { openHistory } from "../../repair/check-history";
import { mendFaults, type Change } from "../../repair/run-rules";
import { openHistories } from "../../sources/open-histories";
import { InputError } from "../../text/input-error";

/** Which format a history was taken for and what a repair would change in it, or why it was refused. */
export interface TrialRepair {
  format?: string;
  /** That is the format which was asked. */
  isOwn?: boolean;
  changes: Change[];
  refusal?: string;
}

/** Runs the repair's rules on a file or a list, as `toolpact repair` would. Nothing is written. A file's format is told from its content; a list is read as the one that is named. */
export function trialRepair(history: string | readonly unknown[], formatName: string, toolpact: Toolpact): TrialRepair {
  const outcome: TrialRepair = { changes: [] };
  try {
    const histories: Iterable<StoredHistory> =
      typeof history === "string"
        ? openHistories(new TextSource(history), toolpact)
        : [openHistory(history, { toolpact, format: formatName })];
    for (const stored of histories) {
      outcome.format = stored.format.name;
      outcome.isOwn = outcome.format === formatName;
      outcome.changes = outcome.changes.concat(mendFaults(readHistory(stored), stored).changes);
    }
  } catch (error) {
    if (!InputError.is(error)) throw error;
    outcome.refusal = error.message;
  }
  return outcome;
}
