import { checkHistory, repairHistory } from "../index";

// Time is measured in bench/. These hold the order of the parts, and that no list is too long to be a call's arguments.

type Message = { role: string; content: Record<string, unknown>[] };

const prompt = { role: "user", content: [{ type: "text", text: "go" }] };
const idsOf = (count: number) => Array.from({ length: count }, (_, index) => `c${index}`);
const use = (id: string) => ({ type: "tool_use", id, name: "ls", input: {} });
const result = (id: string) => ({ type: "tool_result", tool_use_id: id, content: "ok" });
const text = (words: string) => ({ type: "text", text: words });

test("40,000 unanswered calls get their results in order, each with its own place in the report", () => {
  const ids = idsOf(40_000);
  const { messages, changes } = repairHistory<Message>([prompt, { role: "assistant", content: ids.map(use) }]);
  expect(messages[2].content.map((block) => block.tool_use_id).join()).toBe(ids.join());
  expect(changes.map(({ location }) => location).join()).toBe(ids.map((_, at) => `messages[1].content[${at}]`).join());
});

test("results that stand between texts move ahead of them, and both keep their order", () => {
  const ids = idsOf(1000);
  const { messages } = repairHistory<Message>([
    prompt,
    { role: "assistant", content: ids.map(use) },
    { role: "user", content: ids.flatMap((id) => [result(id), text(id)]) },
  ]);
  expect(messages[2].content).toEqual([...ids.map(result), ...ids.map(text)]);
});

test("more texts than a call can have arguments are all deferred", () => {
  const texts = idsOf(150_000).map(text);
  const { deferred } = repairHistory<Message>([
    prompt,
    { role: "assistant", content: [{ ...use("s"), type: "server_tool_use" }, use("a")] },
    { role: "user", content: [result("a"), ...texts] },
  ]);
  expect(deferred[0].content).toHaveLength(texts.length);
});

test("an unread call is found among many that were read", () => {
  const content = [...idsOf(20).map(use), { type: "toolInvocation" }];
  expect(() => checkHistory([prompt, { role: "assistant", content }])).toThrow("messages[1], at .content[20]");
});
