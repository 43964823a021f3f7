import type { HistoryPart, ResultPart } from "../../history/entry-reading";
import type { FormatTraits } from "../../history/history-format";
import { sameJson } from "../../json/difference";
import { isRecord, type JsonObject } from "../../json/record";
import { shown } from "../../json/schema";
import type { Ask } from "../case";
import { expectThat } from "../expect";
import { exchangeIn, findExchange, partsIn, type Found } from "./format-reading";
import { answering, renaming, writeAndRead } from "./format-writing";
import { lawOver, type Law } from "./law";
import { follow, withValue } from "./samples";

/** How stored results commonly say that a call failed. */
const FAILURE_SIGNS: [string, unknown][] = [
  ...["isError", "is_error", "error", "failed"].map((key): [string, unknown] => [key, true]),
  ...["ok", "success"].map((key): [string, unknown] => [key, false]),
  ...["error", "failed", "failure"].map((word): [string, unknown] => ["status", word]),
];

const isFailure = (part: HistoryPart) =>
  part.type === "result" && (part.isError === true || part.outcome === "failure" || part.outcome === "denied");

/** The laws of a result's error flag. A format that has no place for one is held to none of them. */
export function failureLaws(entries: JsonObject[], traits: FormatTraits = {}): Law[] {
  async function writeNewResult(samples: JsonObject[], isError: boolean, ask: Ask) {
    const { call } = await exchangeIn(samples, ask);
    const { entry, parts } = await writeAndRead(answering(call, traits, { isError }), ask);
    return { entry, result: parts.find((part) => part.type === "result" && part.id === call.part.id) as ResultPart };
  }

  return [
    lawOver([{ entries }], {
      id: "law/format/error-flag",
      description: "a result that failed, and only such a one, reads as failed once it is written",
      requirements: ["FORMAT-10"],
      async check(input, ask) {
        const { call, result } = await exchangeIn(input.entries, ask);
        const failed = await failedResult(input.entries, result, ask);
        if (!failed) return;
        const { entry, result: made } = await writeNewResult(input.entries, true, ask);
        // A format may heed a flag that its API does not take back, and then tells of a failure in words.
        const isInWords = !input.entries.includes(failed.holder.entry) && /error|fail/i.test(shown(made.content));
        expectThat(
          isFailure(made) || isInWords,
          () => `a new result with isError is written as ${shown(entry, 400)}: no failure`,
        );
        for (const { holder } of [failed, result]) {
          const written = await writeAndRead(renaming(holder, call), ask);
          expectThat(
            sameJson(holder.parts.map(isFailure), written.parts.map(isFailure)),
            () => `a new id changes the outcome: ${shown(holder.entry, 400)} became ${shown(written.entry, 400)}`,
          );
        }
      },
    }),
    lawOver([{ entries }], {
      id: "law/format/failure-signs",
      description: "a sign of failure is read as one, and a format that reads successes can store a failure",
      requirements: ["FORMAT-16"],
      async check(input, ask) {
        for (const { holder, part } of await partsIn(input.entries, "result", ask)) {
          const stored = follow(holder.entry, part.path);
          const sign = FAILURE_SIGNS.find(([key, value]) => follow(stored, [key]) === value);
          expectThat(!sign || isFailure(part), () => `${shown(stored, 400)} is not read as a failure`);
        }
        const { result } = await exchangeIn(input.entries, ask);
        if (await failedResult(input.entries, result, ask)) return;
        const failure = await writeNewResult(input.entries, true, ask);
        expectThat(
          failure.result.isError !== false,
          () =>
            `a new result with isError is written as ${shown(failure.entry, 400)}, which reads as a success. ` +
            "Store the flag or, if the format has none, leave isError out of the reading.",
        );
        const success = await writeNewResult(input.entries, false, ask);
        const { entry, result: made } = failure;
        const storesFlag = sameJson(made.content, success.result.content) && !sameJson(entry, success.entry);
        expectThat(!storesFlag || isFailure(made), () => `it writes a failure, and reads none: ${shown(entry, 400)}`);
      },
    }),
  ];
}

/** An example's result whose flag is set, or else a good one with a sign of failure that the format heeds. */
async function failedResult(entries: JsonObject[], { holder, part }: Found<ResultPart>, ask: Ask) {
  const example = (await partsIn(entries, "result", ask)).find((found) => found.part.isError);
  if (example || !isRecord(follow(holder.entry, part.path))) return example;
  for (const [key, value] of FAILURE_SIGNS) {
    const { result } = await findExchange([withValue(holder.entry, [...part.path, key], value)], ask);
    if (result?.part.isError) return result;
  }
  return undefined;
}
