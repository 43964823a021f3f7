import fc from "fast-check";
import type { JsonObject } from "../../../json/record";
import type { MessageApi, Step } from "./message-api";

/** One request of the user's, and all that follows from it. Each text names its round, so that a loss shows. */
interface Round {
  request: Step;
  asking: Extract<Step, { type: "assistant" }>;
  results: Extract<Step, { type: "result" }>[];
  answer: Step;
}

/** How a round varies while it stays valid. */
interface Style {
  calls: number;
  thinks: boolean;
  speaks: boolean;
  fails: boolean;
  reversed: boolean;
}

type Telling = (round: Round, number: number) => Step[];

const whole = ({ request, asking, results, answer }: Round): Step[] => [request, asking, ...results, answer];
const interruption = (number: number): Step => ({ type: "user", text: `Wait, I have note ${number} for you.` });

/** The round, with other ids on both its calls and its results. */
function renamed(round: Round, rename: (id: string) => string): Step[] {
  const asking = { ...round.asking, calls: round.asking.calls.map((call) => ({ ...call, id: rename(call.id) })) };
  return whole({ ...round, asking, results: round.results.map((result) => ({ ...result, id: rename(result.id) })) });
}

/** The ways in which a round goes wrong in any API's spelling. */
const DAMAGED_ROUNDS: Record<string, Telling> = {
  "missing-results": ({ request, asking }) => [request, asking],
  "one-result-missing": (round) => whole({ ...round, results: round.results.slice(1) }),
  "orphan-result": ({ request, results, answer }) => [request, answer, ...results],
  "history-cut-at-a-result": ({ results, answer }) => [...results, answer],
  "repeated-result": (round) => whole({ ...round, results: [...round.results, round.results[0]!] }),
  "result-after-the-user": ({ request, asking, results, answer }, number) => [
    request,
    asking,
    interruption(number),
    ...results,
    answer,
  ],
  "result-a-turn-late": ({ request, asking, results, answer }, number) => [
    request,
    asking,
    interruption(number),
    answer,
    ...results,
  ],
  "result-before-its-call": ({ request, asking, results }) => [request, ...results, asking],
  // Some servers number the calls of each turn afresh.
  "reused-ids": (round) => renamed(round, (id) => `call_0_${id.at(-1)}`),
  // These differ only in the characters that a careless cleaning replaces.
  "foreign-ids": (round, number) => renamed(round, (id) => `functions.Read${".:|"[Number(id.at(-1))]}${number}`),
};

function roundOf({ calls, thinks, speaks, fails, reversed }: Style, number: number): Round {
  const names = Array.from({ length: calls }, (_, index) => `${number}_${index}`);
  const results = names.map((name, index) => ({
    type: "result" as const,
    id: `call_${name}`,
    text: `Output of file ${name} ends here.`,
    isError: fails && index === 0,
  }));
  return {
    request: { type: "user", text: `This is request ${number}, née 🙂.` },
    asking: {
      type: "assistant",
      thinking: thinks ? ` Thought ${number}.\n` : undefined,
      text: speaks ? "I will look.\n" : undefined,
      calls: names.map((name) => ({ id: `call_${name}`, input: { file_path: `/${name}.txt` } })),
    },
    results: reversed ? results.reverse() : results,
    answer: { type: "assistant", text: `This is answer ${number}.`, calls: [] },
  };
}

function historyOf(api: MessageApi, rounds: { style: Style; damage?: string }[], endsInResults = false): JsonObject[] {
  const steps = rounds.flatMap(({ style, damage = "" }, number) =>
    (DAMAGED_ROUNDS[damage] ?? whole)(roundOf(style, number), number),
  );
  // A call at the very end may be still running, and repairs rightly differ on that, so no history ends in one.
  const messages = api.write(endsInResults ? steps.slice(0, -1) : [...steps, { type: "user", text: "Please go on." }]);
  for (const damage of new Set(rounds.map((round) => round.damage ?? ""))) api.damages[damage]?.(messages);
  return messages;
}

const PLAIN: Style = { calls: 2, thinks: true, speaks: false, fails: false, reversed: false };

const styles: fc.Arbitrary<Style> = fc.record({
  calls: fc.integer({ min: 1, max: 3 }),
  thinks: fc.boolean(),
  speaks: fc.boolean(),
  fails: fc.boolean(),
  reversed: fc.boolean(),
});

const damagesOf = (api: MessageApi) => Object.keys({ ...DAMAGED_ROUNDS, ...api.damages });

/** Histories that the API accepts. */
export function validHistories(api: MessageApi): fc.Arbitrary<JsonObject[]> {
  return fc
    .tuple(fc.array(fc.record({ style: styles }), { minLength: 1, maxLength: 4 }), fc.boolean())
    .map(([rounds, endsInResults]) => historyOf(api, rounds, endsInResults));
}

/** Histories in which any round may have a fault. */
export function damagedHistories(api: MessageApi): fc.Arbitrary<JsonObject[]> {
  const damage = fc.option(fc.constantFrom(...damagesOf(api)), { nil: undefined });
  return fc
    .array(fc.record({ style: styles, damage }), { minLength: 1, maxLength: 4 })
    .map((rounds) => historyOf(api, rounds));
}

/** For each fault, a history that has it twice and has no other. */
export function historiesByDamage(api: MessageApi): [damage: string, messages: JsonObject[]][] {
  return damagesOf(api).map((damage) => {
    const round = { style: PLAIN, damage };
    return [damage, historyOf(api, [round, round])];
  });
}
