/** Seeded choices, so that every run measures the same files. */
export function randomOf(seed) {
  let state = seed;

  /** From 0 up to 1, by the linear congruential generator of Numerical Recipes. */
  function fraction() {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  }

  const below = (limit) => Math.floor(fraction() * limit);
  const pick = (choices) => choices[below(choices.length)];

  return {
    below,
    pick,
    chance: (share) => fraction() < share,
    /** A length near one of these, which are the means of each tenth of a sample. */
    lengthLike: (tenths) => Math.ceil(pick(tenths) * (0.6 + 0.8 * fraction())),
    characters: (alphabet, length) => Array.from({ length }, () => pick(alphabet)).join(""),
    /** One of the choices, each of which is a weight and a value. */
    weighted(choices) {
      let rest = fraction() * choices.reduce((sum, [weight]) => sum + weight, 0);
      return choices.find(([weight]) => (rest -= weight) < 0)[1];
    },
  };
}
