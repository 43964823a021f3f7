import { combinePolicies } from "./combine-policies";

const decide = (...answers) =>
  combinePolicies(
    answers.map((answer, index) => [`p${index}`, { decide: typeof answer === "function" ? answer : () => answer }]),
  ).decide({
    tool_name: "Bash",
    input: { command: "ls" },
  });
const ensure =
  (flag) =>
  ({ input }) => ({
    behavior: "allow",
    updatedInput: { command: input.command.includes(flag) ? input.command : `${input.command} ${flag}` },
  });

test("deny beats ask beats allow beats no opinion", () => {
  expect(decide(undefined, undefined)).toBeUndefined();
  expect(decide(undefined, { behavior: "allow" })).toEqual({ behavior: "allow", rule: "p1" });
  expect(decide({ behavior: "ask", rule: "r" }, { behavior: "allow" })).toEqual({ behavior: "ask", rule: "r" });
  expect(decide({ behavior: "ask" }, { behavior: "deny" })).toEqual({
    behavior: "deny",
    message: 'Denied by the policy "p1".',
    rule: "p1",
  });
});

test("a policy that throws, or answers with something else, denies", () => {
  const throws = () => {
    throw new Error("no config");
  };
  expect(decide({ behavior: "allow" }, throws)).toMatchObject({
    behavior: "deny",
    message: 'The policy "p1" failed: no config',
  });
  for (const answer of [true, { behavior: "yes" }, { behavior: "allow", updatedInput: "x" }, async () => throws()]) {
    expect(decide(answer).behavior).toBe("deny");
  }
});

test("rewrites chain in order, and survive another policy's ask", () => {
  expect(decide(ensure("-a"), ensure("-l"), { behavior: "ask" })).toMatchObject({
    behavior: "ask",
    updatedInput: { command: "ls -a -l" },
  });
});

test("an earlier policy judges the final input", () => {
  const noForce = ({ input }) => (input.command.includes("-f") ? { behavior: "deny", message: "no -f" } : undefined);
  expect(decide(noForce, ensure("-f"))).toMatchObject({ behavior: "deny", message: "no -f" });
});

test("an input that changes again is denied", () => {
  const grows = ({ input }) => ({ behavior: "allow", updatedInput: { command: input.command + "!" } });
  expect(decide(grows)).toMatchObject({
    behavior: "deny",
    message: expect.stringContaining("rewrote the input again"),
  });
});

test("a policy that fails to explain itself is named, and the others are still heard", () => {
  const fail = () => {
    throw new Error("out of order");
  };
  const silent = { decide: () => undefined };
  const combined = combinePolicies([
    ["a", { ...silent, explain: fail, warnings: ["One."] }],
    ["b", { ...silent, explain: () => ["Why."], ruleIds: ["r"] }],
    ["c", silent],
  ]);
  expect(combined.explain({ tool_name: "Bash", input: {} })).toEqual([
    'The policy "a" failed to explain itself: out of order',
    "Why.",
  ]);
  expect([combined.warnings, combined.ruleIds]).toEqual([["One."], ["r"]]);
});
