import type { Rule } from "../rule";

export const rule: Rule = {
  id: "shared-entry-id",
  severity: "error",
  docs: [
    "Different entries of a tree have one id, so the last hides the others. An entry that is only written again is no fault",
    "Gives the earlier ones new ids, and links each entry to the one that it was written after: a guess",
  ],
  find: ({ format, sharedIds, reidentified }) =>
    [...sharedIds].map((shared) => {
      function mend(): string {
        sharedIds.delete(shared);
        for (const item of shared.relinked) reidentified.add(item);
        return "gave that one a new id";
      }
      const message = `the id ${shared.id} is also that of a different, earlier entry, which is lost`;
      return { at: shared.item, message, guess: true, mend: format.withId && mend };
    }),
};
