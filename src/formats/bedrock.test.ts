import fc from "fast-check";
import { buildBedrock } from "../../test/bedrock-builder";
import { damaged } from "../../test/history-generators";
import { describeRepairLaws } from "../../test/repair-laws";
import { UNKNOWN_OUTCOME } from "../conversation/placeholder";
import { checkHistory, InputError, repairHistory } from "../index";
import { shownText } from "../timeline/fields";

const user = (...content) => ({ role: "user", content });
const answer = (...content) => ({ role: "assistant", content });
const use = (toolUseId, name = "ls") => ({ toolUse: { toolUseId, name, input: {} } });
const result = (toolUseId, more = {}) => ({ toolResult: { toolUseId, content: [{ text: "ok" }], ...more } });
const prompt = user({ text: "go" });
const image = { image: { format: "png", source: { bytes: "AA==" } } };
const faults = (history) => checkHistory(history).findings.map(({ severity, rule }) => `${severity} ${rule}`);
const round = (id, name?) => [prompt, answer(use(id, name)), user(result(id))];
const failed = (...content) => [prompt, answer(use("a")), user(result("a", { status: "error", content }))];

describeRepairLaws("bedrock", buildBedrock);

test.each([
  ["plain text", [prompt, answer({ text: "done" })]],
  ["a cache point", [prompt, answer(use("a")), user(result("a"), { cachePoint: { type: "default" } })]],
  ["an id with a dot and a colon", round("functions.ls:0")],
])("%s passes", (_, messages) => {
  expect(checkHistory(messages)).toMatchObject({ format: "bedrock", findings: [] });
});

test.each([
  ["split-results", [prompt, answer(use("a"), use("b")), user(result("a")), user(result("b"))]],
  ["duplicate-result", [prompt, answer(use("a")), user(result("a"), result("a"))]],
  ["invalid-id", round("a|b")],
  ["invalid-id", round("a".repeat(65))],
  ["invalid-name", round("a", "files.list")],
  ["invalid-name", round("a", "n".repeat(65))],
  ["empty-content", [user({ text: " " })]],
  ["empty-error-result", failed()],
])("%s is an error, and is mended into Converse's own blocks", (rule, messages) => {
  expect(faults(messages)).toEqual([`error ${rule}`]);
  const repaired = repairHistory(messages).messages;
  expect(faults(repaired)).toEqual([]);
  expect(JSON.stringify(repaired)).not.toContain('"type"');
});

test("a missing result is added as an error", () => {
  const { messages } = repairHistory([prompt, answer(use("a"))]);
  expect(messages[2]).toEqual(user(result("a", { status: "error", content: [{ text: UNKNOWN_OUTCOME }] })));
});

test("Claude's rules apply where modelId names Claude", () => {
  const messages = failed({ text: "no" }, image);
  expect(faults({ modelId: "us.amazon.nova-pro-v1:0", messages })).toEqual([]);
  expect(faults({ modelId: "us.anthropic.claude-haiku-4-5-v1:0", messages })).toEqual(["error image-in-error-result"]);
  const repaired = repairHistory(messages, { target: "claude" }).messages;
  expect(repaired[2]).toMatchObject({ content: expect.arrayContaining([image]) });
  expect(JSON.stringify(repaired)).not.toContain('"type"');
});

test("a call with its id under another key is refused", () => {
  const messages = [prompt, answer({ toolUse: { id: "a", name: "ls", input: {} } }), user(result("a"))];
  expect(() => checkHistory(messages)).toThrow(InputError);
});

test("repair never changes signed reasoning, or a block that it does not know", () => {
  const kept = (messages) =>
    messages.flatMap(({ content }) => content).filter((one) => one.reasoningContent || one.later);
  fc.assert(
    fc.property(damaged.map(buildBedrock), (messages) => {
      expect(kept(repairHistory(messages, { format: "bedrock" }).messages)).toEqual(kept(messages));
    }),
    { seed: 1, numRuns: 100 },
  );
});

test("a timeline shows a result's text block as its words", () => {
  expect(shownText(result("a").toolResult.content)).toBe("ok");
});
