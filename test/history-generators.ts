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
        ["assistant", ["thinking"], ...(count ? [] : [["text"]]), ...ids.map((one) => ["call", one])],
        ...(count ? [["user", ...ids.reverse().map((one) => ["result", one])]] : []),
      ];
    }),
  ),
);
