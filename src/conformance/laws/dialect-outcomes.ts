import type { JsonObject } from "../../json/record";
import { shown } from "../../json/schema";
import { endsCall } from "../../pairing/call-events";
import type { HookEvent } from "../../pairing/pairer";
import { CaseSkipped, type Ask } from "../case";
import { expectThat } from "../expect";
import { eventsOf, hostFieldsOf, isFailure, isSuccess, withFields, type Field } from "./dialect-samples";
import { lawOver, type Law } from "./law";

const GOOD_FLAG = /(^| )(ok|success|successful|succeeded)$/;
const BAD_FLAG = /(^| )(error|err|errored|failed|failure|denied|cancelled|canceled|timed out)$/;
const EXIT_CODE = /(^| )(exit|exit code|exit status|exitcode|return code|returncode|rc)$|^(result )?(code|status)$/;
const STATUS = /(^| )(status|state|outcome|result|result type)$/;
const GOOD_STATUS = /^(ok|success|succeeded|completed?|done)$/i;
const BAD_STATUS = /^(err|error|errored|fail|failed|failure|timeout|timed.out|cancell?ed|aborted|killed)$/i;
const DENIED_STATUS = /^(denied|rejected|declined|refused|blocked)$/i;

/** A field by which a line says whether its call failed. */
interface Sign extends Field {
  saysFailed: boolean;
  /** The values by which a host may say that it failed. The dialect need know only one. */
  failing: unknown[];
}

/** An example that ends one call. */
interface Ending {
  line: JsonObject;
  result: HookEvent;
  signs: Sign[];
}

function signsOf(line: JsonObject, result: HookEvent): Sign[] {
  return hostFieldsOf(line).flatMap((field): Sign[] => {
    const { words, value } = field;
    const sign = (saysFailed: boolean, ...failing: unknown[]) => [{ ...field, saysFailed, failing }];
    if (typeof value === "boolean" && GOOD_FLAG.test(words)) return sign(!value, false);
    if (typeof value === "boolean" && BAD_FLAG.test(words)) return sign(value, true);
    if (/(^| )err(or)?( message)?$/.test(words)) return sign(Boolean(value), "It broke.", { message: "It broke." });
    // A status of 200 is HTTP's, and no exit code.
    if (typeof value === "number" && value < 200 && EXIT_CODE.test(words)) return sign(value !== 0, 127);
    if (typeof value !== "string" || !STATUS.test(words)) return [];
    if (BAD_STATUS.test(value) || DENIED_STATUS.test(value)) return sign(true, value);
    if (GOOD_STATUS.test(value)) return sign(false, "error", "failed", "failure");
    // The example of a failure shows the host's own word for one.
    return isFailure(result) ? sign(true, value) : [];
  });
}

async function endingsOf(lines: readonly JsonObject[], ask: Ask): Promise<Ending[]> {
  const endings: Ending[] = [];
  for (const line of lines) {
    const results = (await eventsOf(line, ask)).filter(endsCall);
    // Of several results in one line, it can't be told which a sign is about.
    endings.push(
      ...results.map((result) => ({ line, result, signs: results.length === 1 ? signsOf(line, result) : [] })),
    );
  }
  if (endings.length === 0) throw new CaseSkipped("no example ends a call");
  return endings;
}

const isUnreported = ({ toolpact_outcome }: HookEvent) => toolpact_outcome === "unreported";

/** The laws of how a dialect tells a failed call from one that succeeded. */
export function outcomeLaws(lines: readonly JsonObject[]): Law[] {
  return [
    lawOver([{ lines }], {
      id: "law/dialect/failure-shown",
      description: "its examples show a call that failed",
      requirements: ["DIALECT-11"],
      async check(input, ask) {
        expectThat(
          (await endingsOf(input.lines, ask)).some(({ result }) => isFailure(result) || isUnreported(result)),
          () =>
            'no example gives a PostToolUseFailure. Add one; or, if the agent does not tell, give its results toolpact_outcome: "unreported".',
        );
      },
    }),
    lawOver([{ lines }], {
      id: "law/dialect/failure-signs",
      description: "a line's own sign of failure decides its outcome",
      requirements: ["DIALECT-11"],
      async check(input, ask) {
        const endings = await endingsOf(input.lines, ask);
        const ofFailures = endings.filter(({ result }) => isFailure(result)).flatMap(({ signs }) => signs);
        const known = ofFailures.filter(({ saysFailed }) => saysFailed);
        for (const ending of endings.filter(({ result }) => !isUnreported(result)))
          await (isSuccess(ending.result) ? checkSuccess(ending, known, ask) : checkFailure(ending));
      },
    }),
  ];
}

/** `known` has the signs that the examples of failures show. */
async function checkSuccess({ line, signs }: Ending, known: readonly Sign[], ask: Ask): Promise<void> {
  const isStillSuccess = async (changed: JsonObject) =>
    (await eventsOf(changed, ask)).some((event) => isSuccess(event) && !isUnreported(event));
  for (const sign of signs) {
    expectThat(
      !sign.saysFailed,
      () => `"${sign.name}" is ${shown(sign.value)}, yet the call is a success: ${shown(line)}`,
    );
    // A host may always set two signs together, and then the dialect need read only one.
    const isKnown = known.some(({ name }) => name === sign.name);
    const companions = isKnown ? known.filter(({ name, path }) => name !== sign.name && path.length === 1) : [];
    const others = signs.flatMap(({ name }) => (isKnown && known.find((one) => one.name === name)) || []);
    const base = withFields(line, [...others, ...companions], ({ value }) => value);
    const isWord = typeof sign.value === "string";
    const values = isWord && isKnown ? others.filter(({ name }) => name === sign.name).map(({ value }) => value) : [];
    let hasEffect = false;
    for (const value of [...values, ...sign.failing])
      hasEffect ||= !(await isStillSuccess(withFields(base, [sign], () => value)));
    expectThat(
      hasEffect,
      () => `with "${sign.name}" set to ${shown(sign.failing[0])}, the call is still a success: ${shown(line)}`,
    );
  }
}

function checkFailure({ line, result, signs }: Ending): void {
  const denial = signs.find(({ value, words }) => DENIED_STATUS.test(value === true ? words : String(value)));
  expectThat(
    !denial || result.toolpact_outcome === "denied",
    () => `"${denial!.name}" says that the call was refused, but it lacks toolpact_outcome: "denied": ${shown(line)}`,
  );
  // A word such as "success" may speak only of the tool, whose command then failed.
  const flags = signs.filter(({ value }) => typeof value !== "string");
  expectThat(
    flags.length === 0 || signs.some(({ saysFailed }) => saysFailed),
    () => `"${flags[0]!.name}" is ${shown(flags[0]!.value)}, yet the call is a failure: ${shown(line)}`,
  );
}
