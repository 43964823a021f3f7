import { bash, policyOf, request, verdict } from "../../../test/policy-builders";

const everything = { decision: "allow", command: "*" };
const guardOf = (tool) => ({ decision: "deny", tool, path: "/keys/**" });
const plain = { plainCommandsOnly: true };
const unplain = (part) => `No rule allows ${part}, where only plain commands are allowed.`;
const OUTSIDE = "No rule allows a read outside the project.";

test.each([
  ["ls a {b,c}", unplain("a brace list")],
  ...["echo $A", "echo $HOMES", "echo $?", "echo ${#}", 'echo "$?"', 'echo "${!}"', "echo 'a'$$"].map((command) => [
    command,
    unplain("a variable"),
  ]),
  ...["find", "sed", "sort", "rm", "cp"].map((program) => [`${program} a b*`, unplain(`a glob given to ${program}`)]),
  ["cp -f a b", unplain("an option of cp")],
  ["mv -f a b", unplain("an option of mv")],
  ["cd /p/a && echo b && touch c", unplain("an edit after a change of folder")],
  ["cd a && git status", unplain("version control after a change of folder")],
  ["cd a/b && cat c", unplain("a read after a change to a relative folder")],
  ["cd a && ls", unplain("a read after a change to a relative folder")],
  ["cd /p/b && cd a && find c", unplain("a read after a change to a relative folder")],
  ...["cat /a", "find /a", "cd /a", "cd"].map((command) => [command, OUTSIDE]),
])("%s is not plain", (command, sentence) => {
  const rules = [everything, guardOf("Read")];
  expect(policyOf(rules, plain).explain(bash(command))).toEqual([sentence]);
  expect(verdict(rules, bash(command))).toBe("allow");
});

test.each([
  ...[
    "echo $HOME",
    'echo "exit $?"',
    'echo "$? a"',
    'echo a"$?"',
    "echo '$? a'",
    "echo \\$?",
    "cat a*",
    "sort a",
    "cp a b",
  ],
  ...["rm -f a", "cd . && touch a", "cd /p && git status", "cd /p/a && cat b", "cd a && make", "tool /a", "find a"],
])("%s is plain", (command) => {
  expect(verdict([everything, guardOf("Read")], bash(command), plain)).toBe("allow");
});

test("a read after a move is held back only for the sake of a guarded read", () => {
  expect(verdict([everything, guardOf("Edit")], bash("cd a && cat b"), plain)).toBe("allow");
});

test("a read outside the project can be allowed by its path, and other tools are not held back", () => {
  const rules = [everything, { decision: "allow", tool: "Read", path: "//a" }];
  expect(verdict(rules, bash("find /a"), plain)).toBe("allow");
  expect(verdict(rules, request("Read", { file_path: "/a" }), plain)).toBe("allow");
  expect(verdict([everything], bash("cat /a/b", { project: "/" }), plain)).toBe("allow");
});
