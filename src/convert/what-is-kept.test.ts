import { rolloutOf } from "../../test/codex-builder";
import { geminiCliSessions } from "../agents/gemini-cli/sessions";
import { checkHistory, convertHistory } from "../core";

const TARGETS = ["claude-code", "codex", "gemini-cli", "pi", "opencode"];
const convert = (history) => convertHistory(history, { to: "anthropic" });
const blocksOf = (history, type) => history.flatMap(({ content }) => content.filter((block) => block.type === type));
const wordsOf = (source) => blocksOf(convert(source).history, "text").map(({ text }) => text);
const image = (data) => ({ type: "image", source: { type: "base64", media_type: "image/png", data } });
const prompt = (text) => ({ type: "message", role: "user", content: [{ type: "input_text", text }] });
const round = (content) => [
  { role: "user", content: "Look." },
  { role: "assistant", content: [{ type: "tool_use", id: "a", name: "Read", input: { file_path: "/a" } }] },
  { role: "user", content: [{ type: "tool_result", tool_use_id: "a", content }] },
];
const chained = (entries) =>
  entries.map((entry, index) => ({
    uuid: `u${index}`,
    parentUuid: index > 0 ? `u${index - 1}` : null,
    ...(entry.role ? { type: entry.role, message: entry } : { type: "attachment", attachment: entry }),
  }));

describe("a script of Codex's code mode", () => {
  const script = 'for (const cmd of ["ls", "false"]) await tools.exec_command({ cmd }); text("done")';
  const ran = (cmd, exit_code, aggregated_output, more = {}) => ({
    type: "event_msg",
    payload: {
      type: "item_completed",
      item: {
        type: "CommandExecution",
        id: `exec-${cmd}`,
        command: ["bash", "-lc", cmd],
        exit_code,
        aggregated_output,
        ...more,
      },
    },
  });
  const rollout = (events, output = "Script completed\nOutput:\ndone") => [
    ...rolloutOf([prompt("Go."), { type: "custom_tool_call", call_id: "a", name: "exec", input: script }]),
    ...events,
    { type: "response_item", payload: { type: "custom_tool_call_output", call_id: "a", output } },
  ];
  const events = [ran("ls", 0, "a.txt"), ran("false", 1, "no")];

  test("becomes its calls, each with its own result and flag", () => {
    const { history, calls } = convert(rollout(events));
    expect(calls).toEqual({ total: 1, exact: 0, lossy: 1, kept: 0 });
    expect(blocksOf(history, "tool_use")).toMatchObject([
      { name: "Bash", input: { command: "ls" } },
      { name: "Bash", input: { command: "false" } },
    ]);
    expect(blocksOf(history, "tool_result").map(({ content, is_error = false }) => [content, is_error])).toEqual([
      ["a.txt", false],
      ["no\nThe script that made this call gave:\nScript completed\nOutput:\ndone", true],
    ]);
  });

  test.each([
    ["no call is on record", rollout([])],
    ["an output is not on record", rollout([events[0], ran("false", 1, undefined)])],
    ["a call ran in another folder", rollout([ran("ls", 0, "a.txt", { cwd: "/other" })])],
    ["it failed", rollout(events, "Script failed\nOutput:\n")],
  ])("stays whole if %s", (_, source) => {
    expect(blocksOf(convert(source).history, "tool_use")).toMatchObject([{ name: "exec", input: { input: script } }]);
  });

  test("stays whole for Codex", () => {
    const { history } = convertHistory(rollout(events), { to: "codex" });
    expect(history.filter(({ payload }) => payload.name).map(({ payload }) => payload.input)).toEqual([script]);
  });

  test("keeps what it said with notify", () => {
    const payload = { type: "custom_tool_call_output", call_id: "a", name: "exec", output: "half way" };
    expect(wordsOf([...rollout([]), { type: "response_item", payload }])).toContain(
      "A further output of exec:\nhalf way",
    );
  });
});

test.each([
  "# AGENTS.md instructions are too long. Cut them.",
  "<skill name> is the syntax that I want.",
  "<environment_context> shows the wrong shell. Why?",
  "<session_context> is in my log. Why?",
  "/tmp is full.",
])("a prompt that only starts like an agent's context comes back from every agent: %s", (content) => {
  for (const to of TARGETS)
    expect(wordsOf(convertHistory([{ role: "user", content }], { to, format: "anthropic" }).history)).toEqual([
      content,
    ]);
});

test.each(TARGETS)("the images of a prompt and of a result come back from %s", (to) => {
  const source = [{ role: "user", content: [image("AAAA")] }, ...round([image("BBBB")]).slice(1)];
  const { history } = convert(convertHistory(source, { to }).history);
  expect(JSON.stringify(history).match(/AAAA|BBBB/g)).toEqual(["AAAA", "BBBB"]);
});

test("a prompt that was queued in Claude Code keeps its image, and other attachments are counted", () => {
  const queued = { type: "queued_command", prompt: [{ type: "text", text: "And this." }, image("AAAA")] };
  const source = chained([...round("a"), { type: "todo_reminder" }, queued, { role: "assistant", content: "Done." }]);
  const { history, leftOut } = convert(source);
  expect(checkHistory(source).findings).toEqual([]);
  expect(wordsOf(source)).toEqual(["Look.", "And this.", "Done."]);
  expect(blocksOf(history, "image")).toEqual([image("AAAA")]);
  expect(leftOut).toEqual({ "piece of the agent's own context": 1 });
});

test.each([
  ["a\n\n<system-reminder>1</system-reminder>\n\n<system-reminder>2</system-reminder>\n", "a"],
  ["a\n\n<system-reminder>1</system-reminder>\nb </system-reminder>", undefined],
])("only the reminders that end a result are left out: %j", (content, kept = content) => {
  expect(blocksOf(convert(chained(round(content))).history, "tool_result")).toMatchObject([{ content: kept }]);
});

test("what only its provider can read is left out, and named", () => {
  const found = convert(round([{ type: "web_search_result", title: "A page", encrypted_content: "SEALED" }]));
  expect(JSON.stringify(found.history)).toContain("A page");
  expect(JSON.stringify(found.history)).not.toContain("SEALED");
  expect(found.leftOut).toEqual({ "encrypted piece of a result": 1 });

  const compacted = convert(rolloutOf([prompt("Go."), { type: "compaction", encrypted_content: "SEALED" }]));
  expect(JSON.stringify(compacted.history)).not.toContain("SEALED");
  expect(compacted.leftOut).toEqual({
    "encrypted summary of the compacted messages, which only its provider can read": 1,
  });
});

test("Gemini CLI's folder is read from the project that a session lies in", () => {
  const read = (path) => ({ "/g/tmp/app/.project_root": "/work/app\n" })[path];
  expect(geminiCliSessions.folderOf("/g/tmp/app/chats/session-1.jsonl", read)).toBe("/work/app");
  expect(geminiCliSessions.folderOf("/g/tmp/app/copy.jsonl", read)).toBeUndefined();
});
