import type { Toolpact } from "../container/create-toolpact";
import { NotAHistory, type HistoryChoices } from "../history/stored-history";
import type { TextSource } from "../io/text-source";
import { openSource, type FileHistory } from "./open-source";

/** Opens a file that must be a history. */
export function openHistories(source: TextSource, toolpact: Toolpact, choices?: HistoryChoices): Iterable<FileHistory> {
  const opened = openSource(source, toolpact, choices);
  if (opened.kind === "histories") return opened.histories;
  throw new NotAHistory(source.name, "a log of events, which has no history to check. `toolpact pairs` reads it.");
}
