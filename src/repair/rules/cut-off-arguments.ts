import { nameOf, type Rule } from "../rule";

export const rule: Rule = {
  id: "cut-off-arguments",
  severity: "error",
  onlyRejected: true,
  docs: [
    "A call's arguments are not a whole JSON object",
    "Keeps the raw text inside a stand-in object. It never completes them",
  ],
  find: (history) =>
    history.flawed
      .filter(({ flaws, edit, item }) => flaws!.cutOff && !edit?.standIn && !item.skipped)
      .map((call) => ({
        at: call,
        message: `the arguments of ${nameOf(call)} are cut off, or are not a JSON object`,
        mend() {
          history.edit(call, { standIn: true });
          return "put the raw arguments inside a stand-in object";
        },
      })),
};
