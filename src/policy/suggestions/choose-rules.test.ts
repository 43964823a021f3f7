import { chooseRules, grantedBy } from "./choose-rules";

/** Some calls, each of which runs all of these commands. */
const calls = (count, ...commands) => ({
  count,
  wishes: commands.map((one) => ({ name: one.split(" ")[0], kind: "command" as const, tool: "Bash", patterns: [one] })),
});
const patternsOf = (rules) => rules.map(({ patterns }) => patterns);
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

test("rules come in the order of the calls that each settles, with those that calls need together", () => {
  const all = [calls(4, "pwd"), calls(10, "ls a", "cd a"), calls(6, "date"), calls(1, "ls b")];
  expect(patternsOf(chooseRules(all))).toEqual([["date"], ["cd a"], ["ls a", "ls b"], ["pwd"]]);
});

test.each([
  [49, [["ls a", "ls b"]]],
  [50, [["ls a"]]],
])("beside %i other calls, a call that came once gives %j", (count, patterns) => {
  expect(patternsOf(chooseRules([calls(1, "ls b"), calls(count, "ls a")]))).toEqual(patterns);
});

test("there are at most 15 rules, each with its 10 commonest patterns", () => {
  expect(chooseRules(times(20, (index) => calls(2, `p${index}`)))).toHaveLength(15);
  const [{ patterns }] = chooseRules(times(12, (index) => calls(2 + index, `ls ${index}`)));
  expect(patterns).toEqual(times(10, (index) => `ls ${11 - index}`));
});

test("a call is granted only if each of its wishes is", () => {
  const all = [calls(1, "ls a"), calls(1, "ls b"), calls(1, "ls a", "pwd")];
  expect(grantedBy(all[0].wishes, all)).toEqual([all[0]]);
});
