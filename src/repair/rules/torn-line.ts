import type { TornLine } from "../../history/view";
import { counted } from "../../text/printable";
import type { Rule } from "../rule";

export const rule: Rule = {
  id: "torn-line",
  severity: "error",
  docs: [
    "A line does not parse: its write was cut off, the next entry is glued to it, or its entry is indented or not quite JSON. Only a warning for a cut last line",
    "Puts each whole entry on a line of its own, as JSON, and reports the fragment that it drops",
  ],
  find: ({ tornLines }) =>
    [...tornLines].map((torn) => ({
      at: torn.line,
      message: problemOf(torn),
      severity: torn.isLast && torn.entries.length === 0 ? "warning" : "error",
      mend() {
        tornLines.delete(torn);
        const { fragment, entries } = torn;
        const dropped = fragment && `dropped a fragment of ${counted(fragment.length, "character")}: ${fragment}`;
        return [entries.length > 0 && `recovered ${wholeEntries(torn)}`, dropped].filter(Boolean).join(", and ");
      },
    })),
};

function problemOf(torn: TornLine): string {
  if (torn.entries.length === 0) return "the line is not valid JSON, as when a write is cut off";
  if (torn.flaws.length > 0) return `the line does not parse: its entry has ${torn.flaws.join(", and ")}`;
  return `the line does not parse: it has ${wholeEntries(torn)} glued into it`;
}

function wholeEntries({ entries: { length } }: TornLine): string {
  return `${length} whole ${length === 1 ? "entry" : "entries"}`;
}
