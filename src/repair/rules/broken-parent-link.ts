import type { Fault, Rule } from "../rule";

const CAUSES = { missing: "names an entry that is not in the file", null: "is null", cycle: "leads in a circle" };

export const rule: Rule = {
  id: "broken-parent-link",
  severity: "error",
  docs: [
    "A parent link is missing its target, null in mid-file, or cyclic, so all before it may be lost. Only a doubt where it could be a fresh start",
    "Points it at the entry before it in the file: a guess",
  ],
  find: ({ linkFaults, relinked }) =>
    [...linkFaults].flatMap((fault): Fault | [] => {
      const { kind, item, parent } = fault;
      if (kind === "bypass") return [];
      const { id } = item.link!;
      if (kind === "root") {
        const message = `${id} starts a new conversation: either that was meant, or the entries before it were cut off`;
        return { at: item, message, severity: "doubt", onRequest: true };
      }
      return {
        at: item,
        message: `the parent link of ${id} ${CAUSES[kind]}, so the entries before it may be lost`,
        guess: true,
        mend() {
          linkFaults.delete(fault);
          relinked.add(item);
          return parent ? `linked it to ${parent.link!.id}, the entry before it` : "made it the first entry";
        },
      };
    }),
};
