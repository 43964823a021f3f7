import { join } from "node:path";
import { scratch, toolpact } from "../../../test/run-cli";
import { checkHistory, convertHistory, repairHistory } from "../../index";
import { opencode } from "./format";
import { sentMessages } from "./sent-messages";
import { sessions } from "./sessions";

const text = (words, more = {}) => ({ type: "text", text: words, ...more });
const user = (id, ...parts) => ({ info: { id, role: "user" }, parts });
const answer = (id, parts, info = {}) => ({ info: { id, role: "assistant", ...info }, parts });
const tool = (state, name = "bash", callID = "call_1") => ({
  id: `prt_${callID}`,
  type: "tool",
  tool: name,
  callID,
  state: { input: {}, ...state },
});
const done = (metadata = {}) => ({ status: "completed", output: "out", metadata, time: { start: 10, end: 35 } });
const failed = (error, metadata = {}) => ({ status: "error", error, metadata });
const partsOf = (message) => opencode.read(message)!.parts;
const exported = (messages, info = {}) => ({ info: { id: "ses_1", directory: "/garden", ...info }, messages });
const pending = answer("msg_2", [{ type: "step-start" }, tool({ status: "pending", raw: "" })]);

test("check and pairs name a call that is stuck in pending", () => {
  const file = join(scratch({ "s.json": exported([user("msg_1", text("Water.")), pending]) }), "s.json");
  expect(toolpact(["check", file]).stdout).toMatch(/call_1.* has no result/);
  expect(toolpact(["pairs", "--json", file]).json).toMatchObject([{ tool_use_id: "call_1", status: "in_progress" }]);
});

test("a repair ends a call that the session has left behind, in its own part", () => {
  const { body, remaining } = repairHistory(
    exported([user("msg_1", text("Water.")), pending, user("msg_3", text("Well?")), answer("msg_4", [text("No.")])]),
  );
  const error = expect.stringContaining("unknown");
  const ended = tool({ status: "error", error, metadata: {}, time: { start: 0, end: 0 } });
  expect([body.messages[1].parts, remaining]).toEqual([[{ type: "step-start" }, ended], []]);
});

test.each([
  ["success", "bash", done({ exit: 0 })],
  ["failure", "bash", done({ exit: 2 })],
  ["failure", "bash", done({ exit: null })],
  ["unreported", "bash", done()],
  ["success", "read", done()],
  ["failure", "invalid", done()],
  ["failure", "read", failed("File not found: a")],
  ["denied", "edit", failed("The user rejected permission to use this specific tool call.")],
  ["denied", "edit", failed("Error: The user rejected permission to use this specific tool call with the following")],
  ["denied", "bash", failed("The user has specified a rule which prevents you from using this specific tool call.")],
])("%s: %s %j", (outcome, name, state) => {
  const isError = outcome === "failure" || outcome === "denied";
  expect(partsOf(answer("a", [tool(state, name)]))[1]).toMatchObject({ outcome, isError });
});

test("a result has its duration, its images, and what an interrupted command had printed", () => {
  const attachments = [{ type: "file", mime: "image/png", url: "data:image/png;base64,AAAA" }];
  const stopped = failed("Tool execution aborted", { interrupted: true, output: "half" });
  const [, image, , half] = partsOf(answer("a", [tool({ ...done(), attachments }, "read"), tool(stopped)]));
  expect(image).toMatchObject({ durationMs: 25, media: [{ mediaType: "image/png", data: "AAAA" }] });
  expect(half).toMatchObject({ content: "half", isError: true });
});

test("an attached file's text is the user's, and a reminder is OpenCode's", () => {
  const own = (words) => text(words, { synthetic: true });
  const file = { type: "file", mime: "text/plain", url: "file:///a" };
  const parts = partsOf(user("u", file, own("1: a"), own("<system-reminder>Plan"), text("x", { ignored: true })));
  expect(parts.map((part) => [part.type, part.withoutContext])).toEqual([
    ["note", undefined],
    ["text", undefined],
    ["text", ""],
    ["note", undefined],
  ]);
});

test("a call in an unknown state is refused", () => {
  expect(() => checkHistory(exported([answer("a", [tool({ status: "queued" })])]))).toThrow(/parts\[0\].*spelling/);
});

test("an answer that ended in an error is skipped with its calls, and is no fault", () => {
  const parts = [tool(done()), tool({ status: "running" }, "bash", "call_2")];
  const broken = answer("a", parts, { error: { name: "APIError" } });
  expect(opencode.read(broken)!.skipped).toBe(true);
  expect(opencode.read(answer("a", parts, { error: { name: "MessageAbortedError" } }))!.skipped).toBe(false);
  expect(checkHistory(exported([user("u", text("Go.")), broken, user("v", text("Again."))])).findings).toEqual([]);
});

describe("what is sent", () => {
  const compacted = (compaction = {}, summary = {}) => [
    user("u0", text("Old.")),
    pending,
    user("u2", text("Kept.")),
    answer("a3", [text("Yes.")]),
    user("u4", { type: "compaction", ...compaction }),
    answer("a5", [text("So far.")], { parentID: "u4", summary: true, finish: "stop", ...summary }),
    user("u6", text("New.")),
  ];

  test.each([
    ["a compaction", exported(compacted()), [4, 5, 6]],
    ["a compaction that keeps turns", exported(compacted({ tail_start_id: "u2" })), [4, 5, 2, 3, 6]],
    ["a compaction that failed", exported(compacted({}, { error: {} })), [0, 1, 2, 3, 4, 5, 6]],
    ["a revert past a compaction", exported(compacted(), { revert: { messageID: "u2" } }), [0, 1]],
  ])("after %s", (_, document, indexes) => expect(sentMessages(document)).toEqual({ indexes }));

  test("convert gives the summary, the kept turns and what was not reverted, with ids in that order", () => {
    const last = answer("a7", [text("Stays."), text("Goes.", { id: "p" }), tool(done())]);
    const revert = { messageID: "a7", partID: "p" };
    const source = exported([...compacted({ tail_start_id: "u2" }), last], { revert });
    const { messages } = convertHistory(source, { to: "opencode" }).history;
    const parts = messages.flatMap((message) => message.parts);
    expect(parts.map((part) => part.text)).toEqual([
      "What did we do so far?",
      "So far.",
      "Kept.",
      "Yes.",
      "New.",
      "Stays.",
    ]);
    expect(parts.map(({ id }) => id)).toEqual([...new Set(parts.map(({ id }) => id))].sort());
  });

  test("a fault in what is not sent is none", () => {
    const rulesOf = (document) => checkHistory(document).findings.map(({ rule }) => rule);
    expect(rulesOf(exported(compacted({}, { error: {} })))).toEqual(["unanswered-call"]);
    expect(rulesOf(exported(compacted()))).toEqual([]);
    expect(rulesOf(exported(compacted(), { revert: { messageID: "msg_2", partID: "prt_call_1" } }))).toEqual([]);
  });
});

test("a new session names the model that its user would get", () => {
  const files = {
    "/p/opencode.jsonc": '{ "model": "project/m" /* here */ }',
    "/h/.config/opencode/opencode.json": '{ "model": "user/m" }',
    "/s/opencode/model.json": '{ "recent": [{ "providerID": "last", "modelID": "m" }] }',
  };
  const machine = { folder: "/h/.config/opencode", home: "/h", env: {}, read: (path) => files[path] };
  expect(sessions.model!(machine, "/p/sub")).toBe("project/m");
  expect(sessions.model!(machine, "/q")).toBe("user/m");
  expect(sessions.model!({ ...machine, folder: "/x", env: { XDG_STATE_HOME: "/s" } }, "/q")).toBe("last/m");
  expect(sessions.model!({ ...machine, folder: "/x" }, "/q")).toBeUndefined();
});

test("where OpenCode is not on the PATH, convert keeps the file for the import and says so", () => {
  const cwd = scratch({ "s.json": exported([user("u", text("Water."))]) });
  const env = { HOME: cwd, PATH: cwd };
  const { status, stderr, json } = toolpact(["convert", "s.json", "--to", "opencode", "--json"], { cwd, env });
  const [{ id, file, resume }] = json;
  expect([status, file]).toEqual([0, join(cwd, `.local/share/opencode/imports/${id}.json`)]);
  expect(resume).toContain(` && opencode import ${file} && opencode --session ${id}`);
  expect(stderr).toContain("opencode is not on the PATH");
});
