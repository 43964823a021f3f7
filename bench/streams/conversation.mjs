// The conversation that the generated files hold, each in its own format. Beyond parsing, time and memory go with the
// number of lines and calls, so a file with shorter outputs has a higher ratio, and needs more memory for each gigabyte.

const CODE = 'export function add(a: number, b: number) {\n  return a + b; // "sum"\n}\n';
const ANSWER = "Both add two numbers. ".repeat(10);

export const CWD = "/demo/project";

/** A uuid that depends only on its number, so that every run measures the same file. */
export function uuidOf(number) {
  const scattered = (Math.imul(number + 1, 0x9e3779b1) >>> 0).toString(16).padStart(8, "0");
  return `${scattered}-318d-4c11-bf08-${String(number).padStart(12, "0")}`;
}

/** Gives a function that tells a later time whenever it is called. */
export function clock() {
  let ticks = 0;
  return () => new Date(1.8e12 + ticks++ * 250).toISOString();
}

/**
 * A prompt, two parallel calls, their outputs and an answer. An output has 0.4 to 6 kB, and 45% of them have non-ASCII
 * text. One call in 1,000 has no output, and is not among the `answered`. A session has 50 rounds.
 */
export function roundOf(number) {
  const calls = ["a", "b"].map((letter, index) => {
    const path = `${CWD}/src/${letter}${number}.ts`;
    const ending = (number * 2 + index) % 20 < 9 ? "→ naïve 🌱" : "";
    return {
      id: `toolu_01${letter}${String(number).padStart(21, "0")}`,
      path,
      command: `cat ${path}`,
      output: CODE.repeat(5 + ((number * 7 + index * 31) % 80)) + ending,
    };
  });
  return {
    number,
    session: uuidOf(Math.floor(number / 50)),
    startsSession: number % 50 === 0,
    prompt: `Step ${number}: read both files, and say what they do.`,
    calls,
    answered: number % 500 === 250 ? calls.slice(1) : calls,
    answer: ANSWER,
  };
}

/** An answer in the pieces in which a model streams it. */
export function deltasOf(answer) {
  return answer.match(/.{1,44}/g);
}
