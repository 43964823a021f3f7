import { nameOf, type Rule } from "../rule";

export const rule: Rule = {
  id: "missing-signature",
  severity: "off",
  docs: [
    "Since the last prompt, the first call of an answer has lost its signature, which can't be rebuilt",
    "Only when asked: gives it the vendor's placeholder for an unsigned history",
  ],
  find(history) {
    const { turns } = history;
    const prompt = turns.findLastIndex(
      ({ role, parts }) => role === "user" && parts.some(({ kind }) => kind !== "result"),
    );
    return turns
      .slice(prompt + 1)
      .flatMap(({ parts }) => parts.find(({ kind }) => kind === "call") ?? [])
      .filter(({ marks, edit }) => !marks?.signed && !edit?.signed)
      .map((call) => ({
        at: call,
        message: `${nameOf(call)} has no signature`,
        onRequest: true,
        mend() {
          history.edit(call, { signed: true });
          return "gave it the placeholder for an unsigned history";
        },
      }));
  },
};
