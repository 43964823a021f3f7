import type { Rule } from "../rule";

export const rule: Rule = {
  id: "unsigned-thinking",
  severity: "off",
  onlyRejected: true,
  docs: ["A thinking block has lost its signature", "Keeps it as labelled text"],
  find: (history) =>
    history.byKind.thinking.map((thinking) => ({
      at: thinking,
      message: "the thinking has no signature",
      mend() {
        history.edit(thinking, { label: "[Earlier thinking:]" }, "content");
        return "kept it as labelled text";
      },
    })),
};
