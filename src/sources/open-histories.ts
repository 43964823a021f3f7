import type { Toolpact } from "../container/create-toolpact";
import { NotAHistory } from "../history/stored-history";
import type { TextSource } from "../io/text-source";
import { openSource, type FileHistory } from "./open-source";

/** Opens a file that must be a history. */
export function openHistories(source: TextSource, toolpact: Toolpact, formatName?: string): Iterable<FileHistory> {
  const opened = openSource(source, toolpact, formatName);
  if (opened.kind === "histories") return opened.histories;
  throw new NotAHistory(source.name, "a log of events, which has no history to check. `toolpact pairs` reads it.");
}
