// What real users' sessions showed when they were converted.
import { convertHistory } from "../src";

const transcript = (...messages) =>
  messages.map(([type, content], index) => ({
    parentUuid: index === 0 ? null : `u${index - 1}`,
    uuid: `u${index}`,
    sessionId: "s",
    type,
    message: { role: type, content },
  }));

test.each([
  [
    "<command-name>/clear</command-name>\n  <command-message>clear</command-message>\n  <command-args></command-args>",
    [],
  ],
  ["<command-message>fix</command-message>\n<command-name>/fix</command-name>", ["/fix"]],
  ["<command-name>/fix</command-name>\n<command-args>the\ncart</command-args>", ["/fix the\ncart"]],
  ["What is <command-name>a</command-name>?", ["What is <command-name>a</command-name>?"]],
])("Claude Code's prompt %j arrives as %j", (stored, typed) => {
  const { history } = convertHistory(transcript(["user", stored], ["user", "Go."]), { to: "anthropic" });
  expect(history.flatMap(({ content }) => content).map(({ text }) => text)).toEqual([...typed, "Go."]);
});

test("the reminder that ends a result of Claude Code is left out, and counted", () => {
  const source = transcript(
    ["user", "Go."],
    ["assistant", [{ type: "tool_use", id: "a", name: "Read", input: { file_path: "/a" } }]],
    ["user", [{ type: "tool_result", tool_use_id: "a", content: "1→a\n\n<system-reminder>Mind.</system-reminder>\n" }]],
  );
  const { history, leftOut } = convertHistory(source, { to: "openai-chat" });
  expect(history.at(-1).content).toBe("1→a");
  expect(leftOut).toEqual({ "piece of the agent's own context": 1 });
});

test.each([
  [
    { path: "/a", oldText: "x", newText: "y" },
    { path: "/a", edits: [{ oldText: "x", newText: "y" }] },
  ],
  [{ path: "/a" }, { path: "/a" }],
])("from pi to pi, the edit %j is written as %j", (stored, written) => {
  const source = [
    { role: "user", content: "Go." },
    { role: "assistant", content: [{ type: "toolCall", id: "a", name: "edit", arguments: stored }] },
    { role: "toolResult", toolCallId: "a", toolName: "edit", content: [{ type: "text", text: "ok" }], isError: false },
  ];
  const { history } = convertHistory(source, { to: "pi", format: "pi" });
  expect(history.find(({ message }) => message?.role === "assistant").message.content[0].arguments).toEqual(written);
});
