import { rolloutOf } from "../../../test/codex-builder";
import { convertHistory } from "../../index";
import { sessions } from "./sessions";

const said = (role, ...texts) => ({
  type: "message",
  role,
  content: texts.map((text) => ({ type: role === "assistant" ? "output_text" : "input_text", text })),
});
const call = { type: "function_call", call_id: "a", name: "exec_command", arguments: '{"cmd":"ls"}' };
const output = { type: "function_call_output", call_id: "a", output: "a.txt" };
const asChat = (lines) => convertHistory(lines, { to: "openai-chat" }).history;

describe("as a source", () => {
  test("Codex's own context is left out, and a command that the user ran is not", () => {
    const ran = "<user_shell_command>ls</user_shell_command>";
    const lines = rolloutOf([
      said("developer", "<permissions instructions>"),
      said("user", "# AGENTS.md instructions for /p", "<environment_context>x</environment_context>"),
      said("user", "<image name=[Image #1]>", "</image>", "Go."),
      said("assistant", "Done."),
      said("user", ran),
    ]);
    expect(asChat(lines).map(({ content }) => content)).toEqual(["Go.", "Done.", ran]);
  });

  test("a compaction with no replacement_history leaves the prompts, and then its summary", () => {
    const compacted = (message) => ({ type: "compacted", payload: { message } });
    const lines = [
      ...rolloutOf([said("user", "One."), call, output]),
      compacted("First summary."),
      { type: "response_item", payload: said("user", "Two.") },
      { type: "response_item", payload: said("assistant", "Gone.") },
      compacted("Second summary."),
      { type: "response_item", payload: said("assistant", "Kept.") },
    ];
    const words = asChat(lines).flatMap(({ content }) => content.split("\n"));
    expect(words).toEqual(["One.", "Two.", "Second summary.", "Kept."]);
  });

  test("an MCP tool keeps its server's name", () => {
    const lines = rolloutOf([said("user", "Go."), { ...call, namespace: "mcp__files", name: "list" }, output]);
    expect(asChat(lines)[1].tool_calls[0].function.name).toBe("mcp__files__list");
  });
});

describe("as a target", () => {
  const edit = { file_path: "/p/a", old_string: "x\n", new_string: "y\n" };
  const messages = [
    { role: "user", content: "Go." },
    { role: "assistant", content: [{ type: "tool_use", id: "a", name: "Edit", input: edit }] },
    { role: "user", content: [{ type: "tool_result", tool_use_id: "a", content: "No x.", is_error: true }] },
  ];
  const payloads = (options = {}) =>
    convertHistory(messages, { to: "codex", ...options }).history.map(({ payload }) => payload);

  test("a patch is a custom call, whose output keeps its words, inside a turn that the picker can show", () => {
    expect(payloads({ model: "mine" })).toMatchObject([
      { source: "cli", model_provider: "mine" },
      { type: "task_started" },
      { type: "message", role: "user" },
      { type: "user_message", message: "Go." },
      { type: "custom_tool_call", name: "apply_patch", input: expect.stringMatching(/^\*\*\* Begin Patch\n/) },
      { type: "custom_tool_call_output", call_id: "a", output: "No x." },
      { type: "mcp_tool_call_end", call_id: "a", result: { Ok: { isError: true } } },
      { type: "task_complete" },
    ]);
  });

  test.each([
    [{}, "openai"],
    [{ "/etc/codex/config.toml": { model_provider: "firm" } }, "firm"],
    [{ "/etc/codex/config.toml": { model_provider: "firm" }, "/c/config.toml": { model_provider: "mine" } }, "mine"],
    [{ "/c/config.toml": { model_provider: "mine", profile: "p", profiles: { p: { model_provider: "b" } } } }, "b"],
    [{ "/c/config.toml": { model_provider: "mine" }, "/c/managed_config.toml": { model_provider: "set" } }, "set"],
  ])("with %j, the provider is %s", (files, provider) => {
    expect(sessions.model({ folder: "/c", readToml: (path) => files[path] }, "/p")).toBe(provider);
  });
});
