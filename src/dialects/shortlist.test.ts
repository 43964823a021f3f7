import fc from "fast-check";
import { compileConditionOn } from "../json/condition";
import { fieldReader } from "../json/field-path";
import { shortlist } from "./shortlist";

/** A shortlist that has seen enough lines to have sorted its rules. */
function sorted(rules) {
  const rulesFor = shortlist(rules);
  for (let line = 0; line < 1000; line++) rulesFor({});
  return rulesFor;
}

test("leaves out the rules for other values of the field that most rules test", () => {
  const rules = [{ when: { type: "a" } }, { when: { id: 1, type: ["a", "b"] } }, {}];
  const rulesFor = sorted(rules);
  expect(["a", "b", "c"].map((type) => rulesFor({ type }))).toEqual([rules, rules.slice(1), [{}]]);
});

test("keeps every rule that holds, in order", () => {
  const literal = fc.constantFrom("a", "b", 1, false, null);
  const valueTest = fc.oneof(literal, fc.array(literal, { maxLength: 2 }), fc.record({ not: literal }));
  const tests = fc.dictionary(fc.constantFrom("type", "item.type", "$item"), valueTest);
  const rule = fc.record({ when: fc.option(fc.oneof(tests, fc.array(tests, { maxLength: 2 })), { nil: undefined }) });
  const line = fc.record({ type: literal, item: fc.record({ type: literal }) }, { requiredKeys: [] });
  const property = fc.property(fc.array(rule, { maxLength: 5 }), line, literal, (rules, given, $item) => {
    const holds = ({ when }) => compileConditionOn(when, fieldReader)({ ...given, $item });
    expect(sorted(rules)(given).filter(holds)).toEqual(rules.filter(holds));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("leaves out the rules that need a field which the line lacks, also after another field has sorted them", () => {
  const present = { not: null };
  const needSession = ["a", "b", "c"].map((name) => ({ when: { type: null, session: present, [name]: present } }));
  const rules = [...needSession, { when: { type: null } }];
  const rulesFor = sorted(rules);
  expect([{}, { session: "s", b: 1 }, { type: "t" }].map(rulesFor)).toEqual([rules.slice(3), rules, []]);
});
