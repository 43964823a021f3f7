import { BUILDERS } from "../../test/history-builders";
import { checkHistory, repairHistory } from "../index";

const reported = (name) => require(`../../test/histories/${name}.json`).input;
const found = (history, options) =>
  checkHistory(history, options).findings.map(({ rule, severity, location }) => `${severity} ${rule} ${location}`);
const changed = (history, options) => {
  const before = history.messages ?? history;
  return repairHistory(history, options).messages.filter((message) => !before.includes(message));
};
const prompt = { role: "user", content: "go" };

test.each([
  [
    "anthropic-empty-error-result",
    "error empty-error-result messages[2].content[0]",
    [{ content: [{ is_error: true, content: expect.stringMatching(/\w/) }] }],
  ],
  [
    "claude-code-tool-name-too-long",
    "error invalid-name messages[1]",
    [{ message: { content: [{ name: expect.stringMatching(/^[\w-]{1,64}$/) }] } }, { type: "user" }],
  ],
  ["deepseek-reasoning-dropped", "error missing-reasoning messages[3]", [{ reasoning_content: "", content: "" }]],
  ["mistral-user-after-tool", "warning prompt-after-result messages[3]", [{ role: "assistant" }]],
  [
    "openai-chat-empty-tool-name",
    "error invalid-name messages[1].tool_calls[0]",
    [{ tool_calls: [{ function: { name: "unnamed_tool" } }] }, { content: "unknown tool" }],
  ],
  [
    "openai-chat-mixed-call-blocks",
    "error repeated-call messages[1].content[0]",
    [{ content: null, tool_calls: [{ id: "toolu_s" }] }],
  ],
])("%s gets its finding and its mend", (name, finding, mended) => {
  expect(found(reported(name))).toEqual([finding]);
  expect(changed(reported(name))).toMatchObject(mended);
  const { body, messages } = repairHistory(reported(name));
  expect(found(body ?? messages)).toEqual([]);
});

test("thinking at the end is an error, and is taken out only when asked, and handed back", () => {
  const history = reported("anthropic-ends-in-thinking");
  expect(repairHistory(history)).toMatchObject({ changes: [], remaining: [{ severity: "error" }] });
  expect(repairHistory(history, { mend: ["ends-in-thinking"] })).toMatchObject({
    messages: [history[0]],
    removed: history[1].content,
  });
});

describe("one provider's rules", () => {
  const { messages } = reported("mistral-user-after-tool");

  test("apply by the target or the model, and to nobody else", () => {
    expect([found(messages), found({ model: "gpt-5", messages })]).toEqual([[], []]);
    expect(found(messages, { target: "mistral" })).toEqual(["warning prompt-after-result messages[3]"]);
    expect(() => found(messages, { target: "mistrel" })).toThrow('Did you mean "mistral"?');
  });

  test("Mistral gets ids of nine letters and digits", () => {
    const history = BUILDERS["openai-chat"]([
      ["assistant", ["call", "call_1"]],
      ["user", ["result", "call_1", "ok"]],
    ]);
    const [call, result] = changed(history, { target: "mistral" });
    expect(result.tool_call_id).toMatch(/^[a-zA-Z0-9]{9}$/);
    expect(call.tool_calls[0].id).toBe(result.tool_call_id);
  });

  test.each([
    ["gpt-5", ["error empty-content messages[1].tool_calls"], 1],
    ["mistral-small", [], 0],
    ["some-model", ["warning empty-content messages[1].tool_calls"], 0],
  ])("an empty list of calls, for %s", (model, findings, changes) => {
    const body = { model, messages: [prompt, { role: "assistant", content: "hi", tool_calls: [] }] };
    expect([found(body), changed(body).length]).toEqual([findings, changes]);
  });

  test.each([
    ["gpt-5", []],
    ["claude-opus-5", ["error empty-content messages[1].content"]],
    ["some-model", ["warning empty-content messages[1].content"]],
  ])("an empty answer in plain text, for %s", (model, findings) => {
    expect(found({ model, messages: [prompt, { role: "assistant", content: "" }, prompt] })).toEqual(findings);
  });

  test("thinking that has lost its signature is kept as text for Claude", () => {
    const answer = {
      role: "assistant",
      content: [
        { type: "thinking", thinking: "hm", signature: "" },
        { type: "text", text: "hi" },
      ],
    };
    expect(found([prompt, answer])).toEqual([]);
    expect(changed({ model: "claude-opus-5", messages: [prompt, answer] })[0].content.map(({ text }) => text)).toEqual([
      "[Earlier thinking:]",
      "hm",
      "hi",
    ]);
  });
});

test("a call with no arguments gets an empty object", () => {
  const call = { role: "assistant", tool_calls: [{ id: "a", type: "function", function: { name: "ls" } }] };
  const history = [prompt, call, { role: "tool", tool_call_id: "a", content: "ok" }];
  expect(found(history)).toEqual(["error missing-arguments messages[1].tool_calls[0]"]);
  expect(changed(history)[0].tool_calls[0].function).toEqual({ name: "ls", arguments: "{}" });
});

describe("a Claude Code transcript", () => {
  const transcript = BUILDERS["claude-code"];
  const round = [
    ["user", ["text", "go"]],
    ["assistant", ["text", "done"]],
  ];

  test("keeps what the user cleared apart", () => {
    expect(repairHistory(reported("valid-claude-code-plan-clears-context"))).toMatchObject({
      changes: [],
      remaining: [],
    });
  });

  test("may have blank text before thinking", () => {
    expect(found(transcript([round[0], ["assistant", ["text", "\n\n"], ["thinking", "hm"]]]))).toEqual([]);
  });

  test("what would be rejected is no error once it was answered", () => {
    const half = ["user", ["text", "cut \ud83c"]];
    expect(found(transcript([half]))).toEqual(["error lone-surrogate messages[0]"]);
    const answered = transcript([half, round[1]]);
    expect([found(answered), changed(answered)]).toEqual([["warning lone-surrogate messages[0]"], []]);
    expect(changed(answered, { mend: ["lone-surrogate"] })).toHaveLength(1);
  });

  test("a second root is damage only where the CLI marks each real start", () => {
    const entries = transcript([...round, ...round]);
    entries[3].parentUuid = null;
    expect([found(entries), changed(entries)]).toEqual([["warning broken-parent-link messages[3]"], []]);
    expect(changed(entries, { mend: ["broken-parent-link"] })).toMatchObject([{ parentUuid: "e2" }]);
    entries[1].attachment = { type: "environment" };
    expect([found(entries), changed(entries).length]).toEqual([["error broken-parent-link messages[3]"], 1]);
  });
});

test("pi's context_edit counts as pi counts it", () => {
  const entries = BUILDERS.pi([
    ["assistant", ["call", "a"]],
    ["user", ["result", "a", "ok"]],
  ]);
  const edited = (targetId, replacement) =>
    found([...entries, { type: "context_edit", id: "x", parentId: "e1", targetId, replacement }]);
  expect(edited("e0", null)).toEqual(["error orphan-result messages[2]"]);
  expect(edited("e0", { content: [{ type: "text", text: "Summary." }] })).toEqual(["error orphan-result messages[2]"]);
  expect(edited("e1", { content: [{ type: "text", text: "Shorter." }] })).toEqual([]);
});
