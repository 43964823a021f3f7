import { checkHistory, convertHistory } from "../core";

const call = (id, name, input) => ({ type: "tool_use", id, name, input });
const result = (id, content, is_error = false) => ({ type: "tool_result", tool_use_id: id, content, is_error });
const messages = [
  { role: "user", content: "Look." },
  {
    role: "assistant",
    content: [
      { type: "thinking", thinking: "secret", signature: "s" },
      call("a", "Bash", { command: "false" }),
      call("b", "ExitPlanMode", { plan: "p" }),
    ],
  },
  { role: "user", content: [result("a", "exit 1", true), result("b", "fine")] },
];

test.each(["codex", "pi", "gemini-cli", "opencode"])("calls go to %s and back with their results", (to) => {
  const there = convertHistory(messages, { to });
  expect(there.calls).toMatchObject({ total: 2, kept: 1 });
  expect(there.leftOut).toMatchObject({ "thinking block": 1 });
  expect(checkHistory(there.history).findings).toEqual([]);
  const { history } = convertHistory(there.history, { to: "anthropic" });
  expect(history[1].content).toMatchObject([{ name: "Bash", input: { command: "false" } }, { name: "ExitPlanMode" }]);
  expect(history[2].content).toMatchObject([{ content: "exit 1", is_error: true }, { content: "fine" }]);
});

test("a lost result is repaired on the way", () => {
  const broken = [...messages.slice(0, 2), { role: "user", content: "Stop." }];
  const { history, repairs } = convertHistory(broken, { to: "claude-code" });
  expect(repairs.map(({ rule }) => rule)).toEqual(["unanswered-call", "unanswered-call"]);
  expect(checkHistory(history)).toEqual({ format: "claude-code", findings: [] });
});

test("a compaction gives its summary, what it kept, and none of the agent's context", () => {
  const line = (uuid, parentUuid, type, content) => ({ uuid, parentUuid, type, message: { role: type, content } });
  const preservedSegment = { headUuid: "2", tailUuid: "2", anchorUuid: "4" };
  const lines = [
    line("1", null, "user", "Old."),
    line("2", "1", "assistant", "Kept."),
    { uuid: "3", parentUuid: null, type: "system", subtype: "compact_boundary", compactMetadata: { preservedSegment } },
    line("4", "3", "user", "Summary."),
    line("5", "4", "user", "<system-reminder>Rules.</system-reminder>\nGo on."),
  ];
  const { history } = convertHistory(lines, { to: "anthropic" });
  expect(history.map(({ content }) => content[0].text)).toEqual(["Summary.", "Kept.", "Go on."]);
});
