import { nameOf, type Rule } from "../rule";

export const rule: Rule = {
  id: "missing-arguments",
  severity: "error",
  onlyRejected: true,
  docs: ["A call has no field for its arguments", "Gives it an empty object"],
  find: (history) =>
    history.flawed
      .filter(({ flaws, edit, item }) => flaws!.noArguments && !edit?.noArguments && !item.skipped)
      .map((call) => ({
        at: call,
        message: `${nameOf(call)} has no arguments`,
        mend() {
          history.edit(call, { noArguments: true });
          return "gave it an empty object";
        },
      })),
};
