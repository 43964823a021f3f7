import { compileCondition, type Condition, type ValueTest } from "./condition";
import { sameJson } from "./difference";
import { isRecord, listOf } from "./record";

/** Whether one condition holds wherever another does. The answer is false where that can't be proved. */
export function covers(wide: Condition | undefined, narrow: Condition | undefined): boolean {
  return listOf(narrow ?? {}).every((known) =>
    listOf(wide ?? {}).some((tests) =>
      Object.entries(tests).every(([name, test]) => Object.hasOwn(known, name) && coversTest(test, known[name]!)),
    ),
  );
}

function coversTest(wide: ValueTest, narrow: ValueTest): boolean {
  if (Array.isArray(narrow)) return narrow.every((option: ValueTest) => coversTest(wide, option));
  if (isRecord(narrow)) return sameJson(wide, narrow);
  return compileCondition({ value: wide })(() => narrow);
}
