import { sameJson } from "../../json/difference";
import { own } from "../../json/record";
import { compileWildcard } from "../../text/wildcard";
import type { RuleCondition } from "./condition";

/** Patterns for single arguments. Only a string, a number or a boolean can match one. */
export const argumentsCondition: RuleCondition = {
  field: "arguments",
  compile({ written }) {
    const tests = Object.entries(written.arguments!).map(([name, text]) => ({ name, matches: compileWildcard(text) }));
    const isScalar = (value: unknown) => ["string", "number", "boolean"].includes(typeof value);
    return ({ input }) =>
      tests.every(({ name, matches }) => isScalar(own(input, name)) && matches(String(input[name])));
  },
  patterns: (rule) => Object.values(rule.arguments!),
  covers: (wide, narrow) => sameJson(wide.arguments, narrow.arguments),
};
