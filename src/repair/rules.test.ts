import { BUILDERS } from "../../test/history-builders";
import { checkHistory, repairHistory } from "../index";

const reported = (name) => require(`../../test/histories/${name}.json`).input;
const found = (entries, options) =>
  checkHistory(entries, options).findings.map(({ rule, severity, location }) => `${severity} ${rule} ${location}`);
const UNKNOWN = expect.stringContaining("outcome is unknown");

describe("the cases that users have reported", () => {
  test.each([
    ["anthropic-lone-surrogate", ["error lone-surrogate messages[2].content[0].content"]],
    ["anthropic-orphan-result", ["error orphan-result messages[0].content[0]"]],
    ["anthropic-text-before-result", ["error text-before-result messages[2].content[1]"]],
    ["anthropic-text-closes-pending-server-tool", ["error text-closes-server-tool messages[2].content[1]"]],
    ["anthropic-unanswered-call", ["error unanswered-call messages[1].content[2]"]],
    ["claude-code-dangling-parent", ["error broken-parent-link messages[3]"]],
    ["claude-code-server-tool-split", ["error split-server-tool messages[3]"]],
    [
      "openai-chat-truncated-arguments",
      ["error cut-off-arguments messages[1].tool_calls[0]", "error unanswered-call messages[1].tool_calls[0]"],
    ],
    ["pi-result-of-aborted-turn", ["error aborted-turn-result messages[3]"]],
    ["pi-torn-line-fused-with-next", ["error torn-line line 4"]],
    ["valid-anthropic-pending-server-tool", []],
    ["valid-claude-code-parallel-call-fork", []],
  ])("%s", (name, findings) => {
    expect(found(reported(name))).toEqual(findings);
    expect(found(repairHistory(reported(name)).messages)).toEqual([]);
  });

  test("each gets its own mend", () => {
    const mended = (name) => repairHistory(reported(name));
    expect(mended("anthropic-lone-surrogate").messages[2].content[0].content).toBe("sprouted 🌱 picked \ufffd [cut]");
    expect(mended("anthropic-text-before-result").messages[2].content).toEqual(
      reported("anthropic-text-before-result")[2].content.toReversed(),
    );
    expect(mended("anthropic-text-closes-pending-server-tool").deferred).toEqual([
      { role: "user", content: [{ type: "text", text: "Reminder: keep it short." }] },
    ]);
    expect(mended("anthropic-unanswered-call").messages[2].content).toMatchObject([
      { tool_use_id: "toolu_count" },
      { is_error: true, content: UNKNOWN },
      { type: "text" },
    ]);
    expect(mended("claude-code-dangling-parent")).toMatchObject({
      messages: [{}, {}, {}, { parentUuid: "u2" }, {}],
      changes: [{ guess: true }],
    });
    expect(
      mended("claude-code-server-tool-split").messages.map(({ uuid, parentUuid }) => `${parentUuid}>${uuid}`),
    ).toEqual(["null>u1", "u1>a1", "a1>a2", "a2>a3", "a3>u2"]);
    expect(mended("openai-chat-truncated-arguments").messages[2].content).toContain("cut off");
    expect(mended("pi-result-of-aborted-turn").messages[2].message.stopReason).toBe("toolUse");
    expect(mended("pi-torn-line-fused-with-next").messages.map(({ id }) => id)).toEqual(["s1", "e1", "e2", "e3", "e4"]);
  });
});

describe("pairs", () => {
  const resultsOf = (...messages) =>
    repairHistory(BUILDERS.anthropic(messages)).messages.flatMap(({ content }) =>
      content.filter(({ type }) => type === "tool_result").map((one) => [one.tool_use_id, one.content]),
    );
  const call = (id) => ["assistant", ["call", id]];
  const result = (id, words) => ["user", ["result", id, words]];

  test("a success wins over an error, else the first", () => {
    expect(resultsOf(call("a"), ["user", ["error", "a", "1"], ["result", "a", "2"], ["result", "a", "3"]])).toEqual([
      ["a", "2"],
    ]);
  });

  test("a real error that comes late wins over a placeholder", () => {
    const once = repairHistory(BUILDERS.anthropic([call("a"), ["user", ["text", "x"]]])).messages;
    const { messages } = repairHistory([...once, ...BUILDERS.anthropic([["user", ["error", "a", "real"]]])]);
    expect(messages[1].content[0]).toMatchObject({ type: "tool_result", content: [{ text: "real" }] });
  });

  test("ids pair by occurrence, and new ones collide with none", () => {
    expect(
      resultsOf(
        call("a"),
        result("a", "1"),
        call("a"),
        result("a", "2"),
        call("a_2"),
        result("a_2", "3"),
        call("a|2"),
        result("a|2", "4"),
      ),
    ).toEqual([
      ["a", "1"],
      ["a_3", "2"],
      ["a_2", "3"],
      ["a_2_2", "4"],
    ]);
  });

  test("the result of a compacted call does not displace that of a later call with its id", () => {
    expect(resultsOf(result("a", "old"), call("a"), result("a", "new"))).toEqual([["a", "new"]]);
  });

  test("OpenAI may reuse an id across turns", () => {
    expect(found(BUILDERS["openai-chat"]([call("a"), result("a", "1"), call("a"), result("a", "2")]))).toEqual([]);
  });

  test("a change before signed thinking is warned of; a surrogate inside it is left", () => {
    const { changes, remaining } = repairHistory(
      BUILDERS.anthropic([call("a"), ["user", ["text", "x"]], ["assistant", ["thinking", "\ud83c"], ["call", "b"]]]),
    );
    expect(changes.map(({ warning }) => Boolean(warning))).toEqual([true, false]);
    expect(remaining).toMatchObject([{ rule: "lone-surrogate", severity: "error" }]);
  });
});

describe("a Claude Code tree", () => {
  const line = (uuid, parentUuid, type, content, id) => ({
    uuid,
    parentUuid,
    type,
    message: { id, role: type, content },
  });
  const prompt = (uuid, parent) => line(uuid, parent, "user", uuid);
  const answer = (uuid, parent) => line(uuid, parent, "assistant", [{ type: "text", text: uuid }], uuid);
  const call = (uuid, parent, group = uuid) =>
    line(uuid, parent, "assistant", [{ type: "tool_use", id: uuid, name: "Bash", input: {} }], group);
  const result = (uuid, parent, id = parent) =>
    line(uuid, parent, "user", [{ type: "tool_result", tool_use_id: id, content: uuid }]);
  const start = [prompt("u1", null), answer("a1", "u1")];
  const links = (entries) => repairHistory(entries).messages.map(({ uuid, parentUuid }) => `${parentUuid}>${uuid}`);

  test.each([
    ["a rewind", [...start, prompt("u2", "a1"), call("c", "u2"), prompt("u3", "a1")]],
    ["a second try", [...start, answer("a2", "u1")]],
    [
      "a compaction",
      [
        ...start,
        call("c", "a1"),
        { uuid: "b", parentUuid: null, type: "system", subtype: "compact_boundary" },
        prompt("u2", "b"),
      ],
    ],
    ["a subagent", [...start, { ...call("c", null), isSidechain: true }, prompt("u2", "a1")]],
    [
      "a result inside its streaming answer",
      [...start, call("c", "a1", "m"), result("r", "c"), call("d", "r", "m"), result("s", "d"), answer("a2", "s")],
    ],
    [
      "an API error between a call and its result",
      [...start, call("c", "a1"), { ...answer("e", "c"), isApiErrorMessage: true }, result("r", "e", "c")],
    ],
    [
      "a fresh start",
      [
        ...start,
        prompt("u2", null),
        { uuid: "env", parentUuid: "u2", type: "attachment", attachment: { type: "environment" } },
        answer("a2", "env"),
      ],
    ],
    ["a parent in another file", [prompt("u1", "elsewhere"), answer("a1", "u1")]],
  ])("%s is no fault", (_, entries) => {
    expect(found(entries)).toEqual([]);
  });

  test("a chain that a progress entry diverts is led through the messages", () => {
    const entries = [
      prompt("u1", null),
      call("c", "u1"),
      { uuid: "p", parentUuid: "c", type: "progress" },
      result("r", "c"),
      answer("a1", "r"),
      prompt("u2", "p"),
    ];
    expect(found(entries)).toEqual(["error bypassed-messages messages[5]"]);
    expect(links(entries).at(-1)).toBe("a1>u2");
  });

  test("a parallel result with a broken link is moved, not replaced", () => {
    const entries = [
      prompt("u1", null),
      call("c", "u1", "m"),
      call("d", "c", "m"),
      result("r", "gone", "c"),
      result("s", "d"),
      answer("a1", "s"),
    ];
    expect(links(entries)).toEqual(["null>u1", "u1>c", "c>d", "d>s", "s>r", "r>a1"]);
  });

  test("a call at the very end is warned of, and left", () => {
    expect(repairHistory([...start, call("c", "a1")])).toMatchObject({
      changes: [],
      remaining: [{ rule: "unanswered-call", severity: "warning" }],
    });
  });
});

test("pi sends only what its last compaction kept, in version 1 too", () => {
  const entries = BUILDERS.pi([
    ["assistant", ["call", "lost"]],
    ["user", ["text", "x"]],
    ["assistant", ["call", "a"]],
    ["user", ["result", "a", "1"]],
  ]);
  const v3 = (kept) => [...entries, { type: "compaction", id: "c", parentId: "e3", firstKeptEntryId: `e${kept - 1}` }];
  const v1 = (kept) => [
    ...entries.map(({ parentId, id, ...entry }) => entry),
    { type: "compaction", firstKeptEntryIndex: kept },
  ];
  for (const compacted of [v3, v1])
    expect([found(compacted(2)), found(compacted(4))]).toEqual([[], ["error orphan-result messages[4]"]]);
});
