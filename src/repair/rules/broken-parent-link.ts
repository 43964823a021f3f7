import type { Rule } from "../rule";

const CAUSES = { missing: "names an entry that is not in the file", null: "is null", cycle: "leads in a circle" };

export const rule: Rule = {
  id: "broken-parent-link",
  severity: "error",
  docs: [
    "A parent link is missing its target, null in mid-file, or cyclic, so all before it may be lost",
    "Points it at the entry before it in the file: a guess",
  ],
  find: ({ linkFaults, relinked }) =>
    [...linkFaults].flatMap((fault) =>
      fault.kind === "bypass"
        ? []
        : {
            at: fault.item,
            message: `the parent link of ${fault.item.link!.id} ${CAUSES[fault.kind]}, so the entries before it may be lost`,
            guess: true,
            mend() {
              linkFaults.delete(fault);
              relinked.add(fault.item);
              return fault.parent
                ? `linked it to ${fault.parent.link!.id}, the entry before it`
                : "made it the first entry";
            },
          },
    ),
};
