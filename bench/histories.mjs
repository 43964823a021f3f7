// Histories in memory, in each built-in format: one of real size, and ones with huge turns.
import { roundOf } from "./streams/conversation.mjs";
import { FORMATS } from "./streams/formats.mjs";

/** The names of the built-in history formats. */
export const HISTORY_FORMATS = Object.keys(FORMATS).filter((name) => FORMATS[name].isHistory && name !== "requests");

/** The entries of these rounds in a format. They are parsed, not built, as a caller's data would be. */
export function historyOf(format, rounds) {
  return Array.from(FORMATS[format].lines(rounds), (entry) => JSON.parse(JSON.stringify(entry)));
}

// The mean length of each tenth of the texts in a public pi session of 914 messages, shortest first. That file leaves
// out long strings, so all but the prompts are worked out from its counts of tokens, at four characters a token.
export const PROMPTS = [6, 9, 11, 27, 38, 51, 69, 87, 104, 133];
export const ARGUMENTS = [58, 101, 140, 155, 195, 258, 449, 705, 1155, 2898];
export const OUTPUTS = [58, 108, 137, 156, 161, 170, 247, 599, 1370, 5155];
export const ANSWERS = [89, 142, 206, 252, 351, 449, 538, 661, 875, 1621];

const CODE = 'export function add(a: number, b: number) {\n  return a + b; // "sum"\n}\n';
const PROSE = "Both of these add two numbers. ";

/** The text with this number. One in seven is not ASCII. */
function textOf(sample, lengths, number) {
  const length = lengths[(number * 3) % lengths.length];
  return sample.repeat(Math.ceil(length / sample.length)).slice(0, length) + (number % 7 === 0 ? " → 🌱" : "");
}

function realRound(number) {
  const round = roundOf(number);
  const calls = round.calls.map(({ id }, index) => {
    const argument = textOf(CODE, ARGUMENTS, number * 2 + index);
    return { id, path: argument, command: argument, output: textOf(CODE, OUTPUTS, number * 2 + index + 3) };
  });
  const [prompt, answer] = [textOf(PROSE, PROMPTS, number), textOf(PROSE, ANSWERS, number)];
  return { ...round, prompt, calls, answered: calls, answer };
}

/** The rounds in which a damaged history has lost a result. */
export const DAMAGED_ROUNDS = [10, 25, 40, 55, 70];

/** Whole rounds of real size, with at least 1,000 entries in all. */
export function realHistory(format, { isDamaged }) {
  const withRounds = (length) => {
    const rounds = Array.from({ length }, (_, number) => realRound(number));
    if (isDamaged) for (const number of DAMAGED_ROUNDS) rounds[number].answered = rounds[number].calls.slice(1);
    return historyOf(format, rounds);
  };
  const entriesPerRound = (withRounds(200).length - withRounds(100).length) / 100;
  return withRounds(Math.ceil(1000 / entriesPerRound));
}

/** What can become of the calls of one turn. Each gives the turn's calls and results, and those that come a turn late. */
const TURN_SHAPES = {
  answered: (calls) => ({ calls, answered: calls }),
  unanswered: (calls) => ({ calls, answered: calls.slice(0, 1) }),
  duplicated: (calls) => ({ calls, answered: [...calls, ...calls] }),
  reversed: (calls) => ({ calls, answered: calls.toReversed() }),
  orphaned: (calls) => ({ calls: calls.slice(0, 1), answered: calls }),
  misplaced: (calls) => ({ calls, answered: calls.slice(0, 1), late: calls.slice(1) }),
};

/** For each shape, a round with this many parallel calls, and an ordinary round after it. */
export function hugeTurns(count, shapes = Object.keys(TURN_SHAPES)) {
  return shapes.flatMap((shape, position) => {
    const calls = Array.from({ length: count }, (_, index) => {
      const path = `src/${index}.ts`;
      return { id: `toolu_${shape}_${index}`, path, command: `cat ${path}`, output: "export {};" };
    });
    const { late = [], ...turn } = TURN_SHAPES[shape](calls);
    const next = roundOf(position * 2 + 1);
    return [
      { ...roundOf(position * 2), ...turn },
      { ...next, answered: [...next.answered, ...late] },
    ];
  });
}
