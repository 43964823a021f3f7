// Generated histories, in the abstract form that history-builders.ts takes.
import fc from "fast-check";

const id = fc.constantFrom("a", "a", "b", "a_2", "a|2", "");
const block = (...kinds) => fc.tuple(fc.constantFrom(...kinds), id);
const message = fc.oneof(
  fc
    .array(block("text", "call", "call", "call", "cut", "thinking", "unknown", "empty", "half", "server", "served"), {
      minLength: 1,
      maxLength: 3,
    })
    .map((blocks) => ["assistant", ...blocks]),
  fc
    .array(block("text", "result", "result", "error", "empty"), { minLength: 1, maxLength: 3 })
    .map((blocks) => ["user", ...blocks]),
);

/** Gives each block words of its own, so that a test can see whether they are still there. */
function worded(messages) {
  let count = 0;
  return messages.map(([role, ...blocks]) => [
    role,
    ...blocks.map(([kind, id]) => {
      const words = `<${count++}>`;
      if (kind === "empty" || kind === "half") return ["text", kind === "empty" ? "" : `${words}\ud83c`];
      return ["text", "thinking", "unknown"].includes(kind) ? [kind, words] : [kind, id, words];
    }),
  ]);
}

export const damaged = fc.array(message, { minLength: 1, maxLength: 7 }).map(worded);
export const valid = fc.array(fc.nat(3), { maxLength: 5 }).map((rounds) =>
  worded(
    rounds.flatMap((count, round) => {
      const ids = Array.from({ length: count }, (_, index) => `t${round}_${index}`);
      return [
        ["user", ["text"]],
        ["assistant", ["thinking"], ...ids.map((one) => ["call", one])],
        ...(count ? [["user", ...ids.reverse().map((one) => ["result", one])]] : []),
      ];
    }),
  ),
);

const SLIPS = ["text first", "no results", "takes a result", "only a result", "opens a server tool", "no user"];

/** Mostly plain rounds. Among them stand rounds with one slip, and damaged messages that may use their ids. */
export const mostlyValid = fc
  .array(
    fc.oneof(
      { weight: 10, arbitrary: fc.record({ calls: fc.nat(2), thinks: fc.boolean(), sharesId: fc.boolean() }) },
      { weight: 3, arbitrary: fc.record({ calls: fc.nat(2), slip: fc.constantFrom(...SLIPS) }) },
      { weight: 1, arbitrary: fc.record({ messages: fc.array(message, { minLength: 1, maxLength: 3 }) }) },
    ),
    { maxLength: 30, size: "max" },
  )
  .map((rounds) => {
    const unused = ["a", "a_2", "a_3", "b", "call", "srva"];
    const owed = [];
    return worded(
      rounds.flatMap(({ messages, calls, thinks, sharesId, slip }, index) => {
        if (messages) return messages;
        const ids = Array.from({ length: calls }, (_, call) => (sharesId && unused.pop()) || `t${index}_${call}`);
        const answer = ["assistant", [thinks ? "thinking" : "text"], ...ids.map((one) => ["call", one])];
        const results = ids.map((one) => ["result", one]).reverse();
        if (slip === "opens a server tool") answer.push(["server", `s${index}`]);
        if (slip === "no user" || slip === "no results") owed.push(...results.splice(0));
        if (slip === "no user") return [answer];
        if (slip === "text first") return [answer, ["user", ["text"], ...results]];
        if (slip === "takes a result") results.push(...owed.splice(0, 1));
        if (slip === "only a result" && owed.length > 0) return [answer, ["user", owed.pop()]];
        return [answer, ["user", ...results, ...(results.length === 0 || index % 5 === 0 ? [["text"]] : [])]];
      }),
    );
  });
