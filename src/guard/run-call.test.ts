import { runCall } from "./run-call";

const call = { name: "t", input: { a: 1 } };
const translating = (calls, notes = [], more = {}) => ({ toHost: () => ({ calls, notes }), ...more }) as never;

test.each([
  ["text", { content: "text" }],
  [0, { content: "0" }],
  [undefined, { content: "" }],
  [
    { content: ["a"], more: 1 },
    { content: ["a"], more: 1 },
  ],
])("a tool's answer %j is a result", async (answer, result) => {
  expect(await runCall(call, () => answer as never, undefined, {})).toStrictEqual(result);
});

test("a tool that changes its arguments changes only a copy", async () => {
  await runCall(call, ({ input }) => ({ content: String((input.a = 2)) }), undefined, {});
  expect(call.input.a).toBe(1);
});

test("the results of several calls are joined, with what the translation lost", async () => {
  const results = [
    { content: "a", images: [1], first: [1], last: 1 },
    { content: "" },
    { content: "b", images: [2], last: [2] },
  ];
  expect(await runCall(call, () => results.shift(), translating([call, call, call], ["lost"]), {})).toEqual({
    content: "a\nb",
    images: [1, 2],
    first: [1],
    last: [2],
    notes: ["lost"],
  });
});

test("only a text is translated back", async () => {
  const mapping = translating([call], [], {
    resultToClaude: (_, { content, isError }) => ({ content: `${content} ${isError}` }),
  });
  const run = async (content) => (await runCall(call, () => ({ content, isError: true }), mapping, {})).content;
  expect([await run("a"), await run(["a"])]).toEqual(["a true", ["a"]]);
});

test("a call that has no translation is an error that says why", async () => {
  const execute = jest.fn();
  const toHost = () => {
    throw new Error("out of order");
  };
  expect(await runCall(call, execute, translating([], ["One.", "Two."]), {})).toEqual({
    content: "The host can't run this call. One. Two.",
    isError: true,
  });
  expect(await runCall(call, execute, { toHost } as never, {})).toEqual({
    content: "The call could not be translated: out of order",
    isError: true,
  });
  expect(execute).not.toHaveBeenCalled();
});
