import { counted, shorten } from "../../text/printable";
import type { Rule } from "../rule";

export const rule: Rule = {
  id: "torn-line",
  severity: "error",
  docs: [
    "A line does not parse: its write was cut off, or the next entry is glued to it. Only a warning on the last line",
    "Puts each whole entry on a line of its own, and reports the fragment that it drops",
  ],
  find: ({ tornLines }) =>
    [...tornLines].map((torn) => {
      const { line, fragment, isLast } = torn;
      const recovered = torn.entries.length;
      const entries = `${recovered} whole ${recovered === 1 ? "entry" : "entries"}`;
      return {
        at: line,
        message:
          recovered > 0
            ? `the line does not parse: it has ${entries} glued into it`
            : "the line is not valid JSON, as when a write is cut off",
        severity: isLast && recovered === 0 ? "warning" : "error",
        mend() {
          tornLines.delete(torn);
          const dropped =
            fragment && `dropped a fragment of ${counted(fragment.length, "character")}: ${shorten(fragment, 2000)}`;
          return [recovered > 0 && `recovered ${entries}`, dropped].filter(Boolean).join(", and ");
        },
      };
    }),
};
