import { jsonLine } from "../json/json-line";
import { shownText } from "./fields";
import type { Row } from "./model";

/** The lines of `timeline --json`. Programs read these, so a field may be added, but no row and no other wording. */
export function* jsonRows(rows: readonly Row[]): Generator<string> {
  for (const row of rows) {
    if (row.isEmptyAnswer && row.findings.length === 0) continue;
    const details = row.details.map(({ kind, label, value }) => ({ kind, label, text: shownText(value) }));
    yield jsonLine({ ...row, details, isEmptyAnswer: undefined, edits: undefined, extent: undefined });
  }
}
