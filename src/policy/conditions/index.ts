import type { PolicyRule } from "../policy-pack";
import { argumentsCondition } from "./arguments";
import { commandCondition } from "./command";
import type { RuleCondition } from "./condition";
import { domainCondition } from "./domain";
import { inputCondition } from "./input";
import { pathCondition } from "./path";
import { toolCondition } from "./tool";

/** In the order in which they are tried. A schema comes last, since it is compiled when it is first reached. */
const CONDITIONS = [
  toolCondition,
  commandCondition,
  pathCondition,
  domainCondition,
  argumentsCondition,
  inputCondition,
];

/** The conditions that a rule has. */
export function conditionsOf(rule: PolicyRule): RuleCondition[] {
  return CONDITIONS.filter(({ field }) => rule[field] !== undefined);
}
