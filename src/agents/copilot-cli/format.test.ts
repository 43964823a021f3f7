import { readHistory } from "../../history/read-history";
import { storedList } from "../../history/stored-history";
import { checkHistory, convertHistory, createToolpact, repairHistory } from "../../index";
import { eventsOfHistory } from "../../../test/history-events";

const event = (type, data = {}, more = {}) => ({ type, data, id: type, parentId: null, ...more });
const prompt = event("user.message", { content: "Go." });
const done = event("assistant.message", { content: "Done." });
const asking = (id, name = "view") =>
  event("assistant.message", { content: "", toolRequests: [{ toolCallId: id, name, arguments: {} }] });
const start = (id) => event("tool.execution_start", { toolCallId: id, toolName: "view", arguments: {} });
const end = (id, data = {}) =>
  event("tool.execution_complete", { toolCallId: id, success: true, result: { content: "ok" }, ...data });
const stored = (events) => storedList(events, { source: "test", formats: createToolpact().formats });
const callsIn = (events) =>
  eventsOfHistory(stored(events))
    .filter(({ hook_event_name }) => hook_event_name === "PreToolUse")
    .map(({ tool_use_id }) => tool_use_id);

test("a call counts once, whether the log has its request, its start or both", () => {
  const events = [prompt, asking("a"), start("a"), end("a"), start("b"), start("c"), end("b"), start("d")];
  events.push(end("c"), end("d"), asking("e"), end("e"), done);
  expect(callsIn(events)).toEqual(["a", "b", "c", "d", "e"]);
  expect(checkHistory(events)).toEqual({ format: "copilot-cli", findings: [] });
});

test.each([
  ["bash", { result: { content: "x\n<exited with exit code 0>" } }, "success"],
  ["bash", { result: { content: "x\n<exited with exit code 1>" } }, "failure"],
  ["read_bash", { result: { content: "\n<shellId: 0 completed with exit code 3>" } }, "failure"],
  ["bash", { shellExecution: { exitCode: 2 } }, "failure"],
  ["bash", { result: { content: "<command started in background with shellId: 2>" } }, "unreported"],
  ["view", { result: { content: "<exited with exit code 1>" } }, "success"],
  ["view", { success: false, error: { message: "Permission denied", code: "failure" } }, "failure"],
  ["view", { success: false, error: { message: "Denied by preToolUse hook: no", code: "denied" } }, "denied"],
])("%s that ends with %j is a %s", (tool, data, outcome) => {
  const post = eventsOfHistory(stored([prompt, asking("a", tool), end("a", data)])).at(-1);
  expect(post.toolpact_outcome ?? (post.hook_event_name === "PostToolUse" ? "success" : "failure")).toBe(outcome);
});

test("a subagent, a notice and the user's own command come between no call and its result", () => {
  const inner = [prompt, asking("s"), end("s"), done].map((one) => ({ ...one, agentId: "helper" }));
  const notice = event("system.notification", { content: "A shell has ended.", kind: { toolCallId: "z" } });
  const own = [event("tool.user_requested", { toolCallId: "u", arguments: { command: "ls" } }), start("u"), end("u")];
  const events = [prompt, asking("a", "task"), ...inner, notice, end("a"), done, notice, ...own];
  expect(callsIn(events)).toEqual(["a", "s"]);
  expect(checkHistory(events).findings).toEqual([]);
});

test("a compaction keeps what was said while it ran, and one that failed keeps all", () => {
  const sent = (success) => {
    const complete = event("session.compaction_complete", { success, summaryContent: "So far" });
    const events = [prompt, asking("a"), event("session.compaction_start"), end("a"), complete, done];
    return readHistory(stored(events)).items.flatMap(({ role, index }) => (role ? index : []));
  };
  expect(sent(true)).toEqual([1, 3, 5]);
  expect(sent(false)).toEqual([0, 1, 3, 5]);
});

test("a call that was aborted gets a failed result", () => {
  const { messages, remaining } = repairHistory([prompt, asking("a"), start("a"), event("abort"), prompt, done]);
  expect(messages[2]).toMatchObject({ type: "tool.execution_complete", data: { toolCallId: "a", success: false } });
  expect(remaining).toEqual([]);
});

test("a conversion has the summary, the prompt as it was typed and the image that it refers to", () => {
  const events = [
    prompt,
    done,
    event("session.compaction_complete", { success: true, summaryContent: "So far" }),
    event("session.binary_asset", { assetId: "sha256:1", mimeType: "image/png", data: "AAAA" }),
    event("user.message", { content: "A skill's text", source: "skill-pdf" }),
    event("user.message", {
      content: "Look.",
      transformedContent: "<current_datetime>now</current_datetime> Look.",
      attachments: [{ type: "file", assetId: "sha256:1", mimeType: "image/png" }],
    }),
  ];
  const { steps } = convertHistory(events, { to: "atif" }).history;
  expect(steps.flatMap(({ message }) => message).map((block) => block.text ?? block.source?.path ?? block)).toEqual([
    expect.stringContaining("So far"),
    "Look.",
    "data:image/png;base64,AAAA",
  ]);
});
