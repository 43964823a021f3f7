import fc from "fast-check";
import { geminiBuilder } from "../../../test/gemini-builder";
import { damaged } from "../../../test/history-generators";
import { describeRepairLaws } from "../../../test/repair-laws";
import { UNKNOWN_OUTCOME } from "../../conversation/placeholder";
import { checkHistory, InputError, repairHistory } from "../../index";
import { gemini } from "./gemini";

const reported = (name) => require(`../../../test/histories/${name}.json`).input;
const user = (...parts) => ({ role: "user", parts });
const model = (...parts) => ({ role: "model", parts });
const call = (name, more = {}) => ({ functionCall: { name, args: {}, ...more } });
const response = (name, output, more = {}) => ({ functionResponse: { name, response: { output }, ...more } });
const prompt = user({ text: "go" });
const faults = (history, options?) =>
  checkHistory(history, options).findings.map((one) => `${one.severity} ${one.rule}`);
const GEMINI_3 = { target: "gemini-3" };

describe("with ids", () => describeRepairLaws("gemini", geminiBuilder()));
describe("without ids", () => describeRepairLaws("gemini", geminiBuilder({ ids: false })));
describe("in snake_case", () => describeRepairLaws("gemini", geminiBuilder({ ids: false, snake: true })));

test("responses in two contents are merged in their order, and the signed calls stay", () => {
  const contents = reported("gemini-split-responses");
  expect(faults(contents)).toEqual(["error split-results"]);
  const [ask, calls, first, second] = contents;
  expect(repairHistory(contents).messages).toEqual([ask, calls, user(...first.parts, ...second.parts)]);
});

describe("a lost signature", () => {
  const contents = reported("gemini-missing-thought-signature");

  test("is an error for Gemini 3 alone, by the target or by the request's model", () => {
    expect(faults(contents)).toEqual([]);
    expect(faults({ model: "gemini-2.5-pro", contents })).toEqual([]);
    expect(faults(contents, GEMINI_3)).toEqual(["error missing-signature"]);
    expect(checkHistory({ model: "models/gemini-3-flash-preview", contents }).findings).toMatchObject([
      { rule: "missing-signature", location: "contents[3].parts[0]" },
    ]);
  });

  test("gets Google's placeholder only when that is asked for", () => {
    expect(repairHistory(contents, GEMINI_3).messages).toEqual(contents);
    const signed = model({ ...contents[3].parts[0], thoughtSignature: "skip_thought_signature_validator" });
    const { messages } = repairHistory(contents, { ...GEMINI_3, mend: ["missing-signature"] });
    expect(messages).toEqual(contents.with(3, signed));
  });

  test("is no fault in an earlier turn, or on a later parallel call", () => {
    const valid = reported("valid-gemini-unsigned-calls-allowed");
    expect(faults(valid, GEMINI_3)).toEqual([]);
    expect(repairHistory(valid, GEMINI_3)).toMatchObject({ messages: valid, changes: [] });
  });
});

const code = { executableCode: { language: "PYTHON", code: "print(1)" } };
const ran = { codeExecutionResult: { outcome: "OUTCOME_OK", output: "1" } };
const search = { toolType: "GOOGLE_SEARCH_WEB", id: "s" };

test.each([
  ["plain text", [prompt, model({ text: "done" })]],
  ["a content with no role, and one part in place of a list", [{ parts: { text: "go" } }]],
  ["an answer with no parts", [prompt, { role: "model" }, prompt]],
  ["empty text that carries a signature", [prompt, model({ text: "", thoughtSignature: "c2ln" }), prompt]],
  ["a call with no arguments", [prompt, model({ functionCall: { name: "ls" } }), user(response("ls", "a"))]],
  ["a response without its call's id", [prompt, model(call("ls", { id: "a" })), user(response("ls", "a"))]],
  ["a response with an id that its call lacks", [prompt, model(call("ls")), user(response("ls", "a", { id: "a" }))]],
  ["the role function", [prompt, model(call("ls")), { role: "function", parts: [response("ls", "a")] }]],
  ["code execution", [prompt, model(code, ran, code, ran, { text: "1" }), prompt]],
  ["a search that Google ran", [prompt, model({ toolCall: search }, { toolResponse: search }), prompt]],
  ["unset fields as null", [prompt, model({ text: "hi", function_call: null, inline_data: null, thought: null })]],
])("%s passes", (_, contents) => {
  expect(checkHistory(contents)).toMatchObject({ format: "gemini", findings: [] });
});

test("a missing response is written in its call's spelling, with no id that the call lacks", () => {
  const { messages } = repairHistory([prompt, model({ function_call: { name: "ls", args: {} } })]);
  expect(messages[2]).toEqual(user({ function_response: { name: "ls", response: { error: UNKNOWN_OUTCOME } } }));
});

test("a missing response is not taken from a later call of the same tool", () => {
  const contents = [prompt, model(call("ls")), prompt, model(call("ls")), user(response("ls", "a"))];
  expect(faults(contents)).toEqual(["error unanswered-call"]);
  expect(repairHistory(contents).messages.slice(3)).toEqual(contents.slice(3));
});

test("a prompt between the calls and their responses is an error", () => {
  const { findings } = checkHistory([prompt, model(call("ls")), prompt, user(response("ls", "a"))]);
  expect(findings).toContainEqual(expect.objectContaining({ severity: "error" }));
});

test("an orphan response becomes a user's text, and its image stays an image", () => {
  const image = { inlineData: { mimeType: "image/png", data: "AA==" } };
  const { messages } = repairHistory([{ role: "function", parts: [response("ls", "a.txt", { parts: [image] })] }]);
  expect(messages).toEqual([user({ text: expect.any(String) }, { text: expect.stringContaining("a.txt") }, image)]);
});

test("a call with its arguments under another key is refused", () => {
  const contents = [prompt, model({ functionCall: { name: "ls", arguments: { path: "." } } })];
  expect(() => checkHistory(contents)).toThrow(InputError);
});

test.each([
  ["the AI SDK's UIMessage", { id: "1", role: "user", parts: [{ type: "text", text: "go" }] }],
  ["a UIMessage with no parts", { id: "1", role: "user", parts: [] }],
  ["a line of a Gemini CLI session", { id: "1", type: "user", content: [response("ls", "a")] }],
  ["a list of words", { parts: ["wheel", "axle"] }],
])("%s is not recognised", (_, entry) => {
  expect(gemini.recognises(entry)).toBe(false);
});

test("repair never changes a thought, or a part that it does not know", () => {
  const kept = (contents) => contents.flatMap(({ parts }) => parts).filter((part) => part.thought || part.later);
  fc.assert(
    fc.property(damaged.map(geminiBuilder()), (contents) => {
      expect(kept(repairHistory(contents, { format: "gemini" }).messages)).toEqual(kept(contents));
    }),
    { seed: 1, numRuns: 100 },
  );
});

test("a Gemini CLI session with no calls is not read as this format", () => {
  const session = [{ sessionId: "s" }, { id: "1", type: "user", content: [{ text: "go" }] }, { $set: {} }];
  expect(checkHistory(session).format).toBe("gemini-cli");
  expect(() => checkHistory(session, { format: "gemini" })).toThrow("messages[1]");
});
