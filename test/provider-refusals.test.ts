// `check` finds what providers refuse, and nothing else.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { checkHistory, repairHistory } from "../src/index";
import { rolloutOf } from "./codex-builder";

const misread = (name) => JSON.parse(readFileSync(join(__dirname, "misread", `${name}.json`), "utf8")).input;
const found = (history, options?) =>
  checkHistory(history, options).findings.map(({ severity, rule }) => `${severity} ${rule}`);

/** The repaired list, which must have no finding left. */
function repaired(history, options?) {
  const { messages, body } = repairHistory(history, options);
  expect(found(body ?? messages, options)).toEqual([]);
  return messages;
}

const said = (text) => ({ type: "message", role: "user", content: [{ type: "input_text", text }] });
const prompt = said("Go.");
const call = { type: "function_call", call_id: "a", name: "ls", arguments: "{}" };
const output = { type: "function_call_output", call_id: "a", output: "ok" };

describe("an item's own id", () => {
  const request = (item, model = "gpt-5") => ({ model, input: [prompt, item, call, output] });
  const answer = { type: "message", role: "assistant", content: [{ type: "output_text", text: "ok" }] };

  test("with another type's prefix is taken off, though an answer follows, and all else stays", () => {
    const lines = misread("codex-item-id-wrong-prefix");
    expect(checkHistory(lines).findings).toMatchObject([
      { severity: "error", message: "the item's id fc_0a1b2c3d4e5f does not start with ctc" },
    ]);
    const { id: _, ...payload } = lines[3].payload;
    expect(repaired(lines)).toStrictEqual(lines.with(3, { ...lines[3], payload }));
  });

  test.each([
    [answer, "item_1"],
    [answer, "msg_".padEnd(65, "0")],
    [{ type: "reasoning", summary: [] }, "item_1"],
  ])("of %j is refused as %s", (item, id) => {
    expect(found(request({ ...item, id }))).toEqual(["error invalid-item-id"]);
    expect(repaired(request({ ...item, id }))[1]).toStrictEqual(item);
  });

  test("is replaced where the item needs one", () => {
    const search = { type: "web_search_call", id: "call_1", status: "completed" };
    expect(repaired(request(search))[1]).toEqual({ ...search, id: expect.stringMatching(/^ws_\w{32}$/) });
  });

  test("passes at 64 characters, with another server's model, and where Codex takes it off", () => {
    expect(found(request({ ...answer, id: "msg_".padEnd(64, "0") }))).toEqual([]);
    expect(found(request({ ...answer, id: "item_1" }, "grok-4"))).toEqual([]);
    expect(found(rolloutOf([prompt, { ...answer, id: "019f629b-43ee" }]))).toEqual([]);
  });

  test("is only a doubt in another provider's rollout", () => {
    const lines = misread("codex-item-id-wrong-prefix");
    lines[0].payload.model_provider = "ollama";
    expect(found(lines)).toEqual(["warning invalid-item-id"]);
    expect(repairHistory(lines).changes).toEqual([]);
    expect(found(lines, { target: "openai" })).toEqual(["error invalid-item-id"]);
  });
});

describe("a Gemini request that ends in the model's turn", () => {
  const body = misread("gemini-ends-in-model-turn");

  test("gets a prompt", () => {
    expect(checkHistory(body).findings).toMatchObject([{ severity: "error", location: "contents[3]" }]);
    expect(repaired(body)).toEqual([...body.contents, { role: "user", parts: [{ text: "Continue." }] }]);
  });

  test.each([
    ["gemini-3.5-flash-lite", ["error ends-in-answer"]],
    ["gemini-3.5-flash", []],
    ["gemini-2.5-pro", []],
    [undefined, ["warning ends-in-answer"]],
  ])("to %s gives %j", (model, findings) => expect(found({ ...body, model })).toEqual(findings));

  test("is no fault in a stored list", () => expect(found(body.contents)).toEqual([]));

  test("gets only a result after an open call", () => {
    const { changes } = repairHistory({ ...body, contents: body.contents.slice(0, 2) });
    expect(changes.map(({ rule }) => rule)).toEqual(["unanswered-call"]);
  });
});

describe("a reference to a tool that the request lacks", () => {
  const body = misread("anthropic-tool-reference-gone");
  const reference = (tool_name) => ({ type: "tool_reference", tool_name });
  const searched = (content) => ({
    ...body,
    messages: [
      { role: "user", content: "Go." },
      { role: "assistant", content: [{ type: "tool_use", id: "a", name: "find", input: {} }] },
      { role: "user", content: [{ type: "tool_result", tool_use_id: "a", content }] },
    ],
  });

  test("is taken out of the provider's search result", () => {
    expect(checkHistory(body).findings).toMatchObject([
      { severity: "error", message: expect.stringContaining("pump") },
    ]);
    const expected = structuredClone(body.messages);
    expected[1].content[1].content.tool_references = [];
    expect(repaired(body)).toEqual(expected);
  });

  test("is taken out of a client's result, which keeps the others and is never left empty", () => {
    const contentOf = (...names) => repaired(searched(names.map(reference)))[2].content[0].content;
    expect(contentOf("pump", "soil")).toEqual([reference("soil")]);
    expect(contentOf("pump")).toEqual([{ type: "text", text: expect.stringContaining("no longer") }]);
  });

  test("is not judged where the tools aren't all known", () => {
    expect(found(body.messages)).toEqual([]);
    expect(found({ ...body, tools: [{ type: "mcp_toolset", mcp_server_name: "garden" }] })).toEqual([]);
  });
});

describe("a pi session", () => {
  const message = (fields) => ({ type: "message", message: fields });
  const turnsTo = (provider) => ({ type: "model_change", provider, modelId: "m" });
  const answer = (provider, block = { type: "text", text: "ok" } as object) =>
    message({ role: "assistant", provider, model: "m", content: [block] });
  const session = (provider, id, name, ...later) =>
    [
      message({ role: "user", content: "Go." }),
      answer(provider, { type: "toolCall", id, name, arguments: {} }),
      message({ role: "toolResult", toolCallId: id, toolName: name, content: [{ type: "text", text: "ok" }] }),
      ...later,
    ].map((entry, index) => ({ id: `e${index}`, parentId: index ? `e${index - 1}` : null, ...entry }));

  test.each([
    ["anthropic", "a", "x".repeat(201), "invalid-name"],
    ["anthropic", "functions.ls:0", "ls", "invalid-id"],
    ["amazon-bedrock", "a", "x".repeat(65), "invalid-name"],
    ["openai", "call_1|fc_1", "my.tool", "invalid-name"],
    ["openai-codex", `call_1|${"f".repeat(65)}`, "ls", "invalid-id"],
    ["mistral", "call_1", "ls", "invalid-id"],
  ])("is held to the limits of %s (%#)", (provider, id, name, rule) => {
    expect(found(session(provider, id, name))).toEqual([`error ${rule}`]);
    repaired(session(provider, id, name));
    expect(found(session("ollama", id, name))).toEqual([]);
  });

  test("is judged for the provider that it last turned to, whatever an earlier one took", () => {
    const lines = session("ollama", "a", "my.tool", answer("ollama"), turnsTo("openai"));
    expect(found(lines)).toEqual(["error invalid-name"]);
    expect(found(session("openai", "a", "my.tool", turnsTo("ollama")))).toEqual([]);
    expect(found(session("openai", "a", "my.tool", answer("openai")))).toEqual(["warning invalid-name"]);
  });

  test("has no fault in another model's ids, which pi rewrites", () => {
    expect(found(session("openai", "call_1|fc_1", "ls", turnsTo("anthropic")))).toEqual([]);
    expect(found(session("openai", "call_1|fc_1", "ls"), { target: "anthropic" })).toEqual([]);
  });

  test("is not judged for the provider of an abandoned branch", () => {
    const back = { ...message({ role: "user", content: "Again." }), parentId: "e2" };
    expect(found(session("ollama", "a", "my.tool", turnsTo("openai"), back))).toEqual([]);
  });
});

describe("what Codex sends", () => {
  const compacted = (replacement_history, more = {}) => ({
    type: "compacted",
    payload: { message: "", replacement_history, ...more },
  });
  const rolledBack = (num_turns) => ({ type: "event_msg", payload: { type: "thread_rolled_back", num_turns } });
  const line = (payload) => ({ type: "response_item", payload });

  test.each(["codex-replacement-history", "codex-rolled-back"])("has no fault in %s", (name) => {
    expect(found(misread(name))).toEqual([]);
  });

  test("is mended inside a replacement history, whose metadata stays in step", () => {
    const metadata = [{ history_sequence: 1 }, { history_sequence: 2 }, { history_sequence: 3 }];
    const lines = [compacted([prompt, { ...call, id: "ctc_1" }, prompt], { replacement_history_metadata: metadata })];
    expect(found(lines)).toEqual(["error invalid-item-id", "warning unanswered-call"]);
    expect(repaired(lines)).toEqual([
      compacted([prompt, call, { ...output, output: expect.stringContaining("unknown") }, prompt], {
        replacement_history_metadata: metadata.toSpliced(2, 0, { client_authored: false }),
      }),
    ]);
  });

  test("is mended on both sides of a compaction", () => {
    const call_id = "a".repeat(65);
    const [first, second] = repaired([compacted([prompt, { ...call, call_id }]), line({ ...output, call_id })]);
    expect(second.payload.call_id).toBe(first.payload.replacement_history[1].call_id);
  });

  test("is refused for an unknown call in a replacement history", () => {
    expect(() => found([compacted([{ type: "later_call", call_id: "a" }])])).toThrow("in a spelling");
  });

  test.each([
    [0, ["error orphan-result"]],
    [1, ["error orphan-result"]],
    [2, []],
    [9, []],
  ])("loses %i turns to a rollback, in which Codex's own messages start none", (turns, findings) => {
    const items = [prompt, output, prompt, said("<turn_aborted>Stopped.</turn_aborted>")];
    expect(found([...rolloutOf(items), rolledBack(turns)])).toEqual(findings);
    expect(found([compacted(items), rolledBack(turns)])).toEqual(findings);
  });

  test("loses a turn to each rollback, and keeps what came before the first prompt", () => {
    expect(found([...rolloutOf([prompt, output, prompt]), rolledBack(1), rolledBack(1)])).toEqual([]);
    expect(found([...rolloutOf([output, prompt]), rolledBack(5)])).toEqual(["error orphan-result"]);
  });
});
