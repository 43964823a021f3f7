import { eventsOfHistory } from "../../../test/history-events";
import { storedBody, storedList, readEntries } from "../../history/stored-history";
import { checkHistory, createToolpact, repairHistory } from "../../index";
import { statusOf } from "../../timeline/call-summary";
import { geminiCliFormat } from "./format";
import { outcomeOf } from "./outcomes";
import { geminiCliSessions } from "./sessions";

const timestamp = "2026-01-01T00:00:00.000Z";
const header = { sessionId: "s", projectHash: "h", startTime: timestamp };
const user = (id, ...content) => ({ id, timestamp, type: "user", content });
const prompt = (id) => user(id, { text: id });
const answer = (id, ...toolCalls) => ({ id, timestamp, type: "gemini", content: "Yes.", toolCalls });
const response = (id, output = "x") => ({ functionResponse: { id, name: "glob", response: { output } } });
const call = (id) => ({ id, name: "glob", args: { pattern: "*" } });
const done = (id) => ({ ...call(id), status: "success", result: [response(id)] });
/** One call, as version 0.72.0 logs it. */
const round = (id) => [
  answer(`a${id}`),
  answer(`a${id}`, call(id)),
  answer(`a${id}`, done(id)),
  user(`r${id}`, response(id)),
];
const copied = (id) => [{ ...answer(`b${id}`), content: [{ functionCall: call(id) }] }, user(`s${id}`, response(id))];

const { formats, pairer } = createToolpact();
const origin = { source: "test", formats };
const open = (log) => (Array.isArray(log) ? storedList(log, origin) : storedBody(log, ["messages"], origin));
const pairsOf = (log) => pairer.pair(eventsOfHistory(open(log))).map((pair) => `${pair.tool_use_id} ${statusOf(pair)}`);
const listOf = (log) => geminiCliFormat.log.replay(log).filter(({ entry, isDropped }) => entry.id && !isDropped);
const idsOf = (log) => listOf(log).map(({ entry }) => entry.id);

describe.each([
  ["a message that is written again", [], "p a1 r1 q a2 r2"],
  ["a rewind", [{ $rewindTo: "q" }], "p a1 r1"],
  ["a rewind to an unknown id", [{ $rewindTo: "none" }, prompt("n")], "n"],
  ["a resume", [{ $patch: { updates: [{ id: "a1", content: [{ functionCall: call("1") }] }] } }], "p a1 r1 q a2 r2"],
  ["a result that a resume records again", [user("again", response("2"))], "p a1 r1 q a2 r2"],
  ["a new order", [{ $patch: { orderIds: ["p", "a1", "r1"] } }], "q a2 r2 p a1 r1"],
  ["a compression by $set", [{ $set: { messages: [prompt("sum"), ...copied("2")] } }], "sum b2 s2"],
  [
    "a compression by $patch",
    [prompt("sum"), ...copied("2"), { $patch: { removeIds: ["p", "a1", "r1", "q", "a2", "r2"] } }],
    "sum b2 s2",
  ],
])("after %s", (_, edits, ids) => {
  const log = [header, prompt("p"), ...round("1"), prompt("q"), ...round("2"), ...edits];

  test("the list is the one that Gemini CLI loads", () => expect(idsOf(log).join(" ")).toBe(ids));
  test("each call shows once", () => expect(pairsOf(log).sort()).toEqual(["1 success", "2 success"]));
  test("nothing is found or changed", () => {
    expect(checkHistory(log)).toEqual({ format: "gemini-cli", findings: [] });
    expect(repairHistory(log).messages).toEqual(log);
  });
});

test("a result that is recorded only after a compression shows once", () => {
  const [copy, result] = copied("1");
  const log = [header, answer("a", done("1")), copy, { $patch: { removeIds: ["a"] } }, result];
  expect(eventsOfHistory(open(log)).map((event) => event.hook_event_name)).toEqual(["PreToolUse", "PostToolUse"]);
});

test("a call does not last until the resume that records its result", () => {
  const ended = { ...done("1"), timestamp: "2026-01-01T00:00:02.000Z" };
  const log = [header, answer("a", ended), { ...user("a_response", response("1")), timestamp: "2026-02-02T00:00:00Z" }];
  expect(eventsOfHistory(open(log))[1].duration_ms).toBe(2000);
});

test("a patch changes the result that is stored with a call", () => {
  const patch = { $patch: { id: "a", toolCalls: [{ id: "1", result: [response("1", "masked")] }] } };
  const [, { entry }] = listOf([header, answer("a", done("1")), patch]);
  expect(entry.content).toEqual([response("1", "masked")]);
});

test("a repair only adds to a log, and does not bring back what was rewound", () => {
  const log = [
    header,
    prompt("p"),
    ...round("1"),
    { $rewindTo: "p" },
    prompt("q"),
    answer("a", call("2")),
    prompt("r"),
  ];
  const { messages, changes, remaining } = repairHistory(log);
  expect([changes.map(({ rule }) => rule), remaining]).toEqual([["unanswered-call"], []]);
  expect(messages.slice(0, -1)).toEqual(log);
  expect(idsOf(messages).slice(0, 2)).toEqual(["q", "a"]);
  expect(pairsOf(messages)).toEqual(["1 success", "2 ended"]);
  expect(repairHistory(messages).changes).toEqual([]);
});

test("a log whose header is torn gets another", () => {
  const { messages } = repairHistory(['{"sessionId":"s","proj', prompt("p"), answer("a")]);
  expect(messages.at(-1).$set).toMatchObject({ sessionId: expect.any(String), projectHash: expect.any(String) });
  expect(idsOf(messages)).toEqual(["p", "a"]);
});

test("the older document is read, and is mended in place", () => {
  const sound = { ...header, messages: [prompt("p"), answer("a", done("1"), done("2")), answer("b")] };
  expect(checkHistory(sound)).toEqual({ format: "gemini-cli", findings: [] });
  expect(pairsOf(sound)).toEqual(["1 success", "2 success"]);
  const { body } = repairHistory({
    ...header,
    messages: [prompt("p"), answer("a", done("1"), call("2")), answer("b")],
  });
  expect(body).toMatchObject(header);
  expect(body.messages.map(({ type }) => type)).toEqual(["user", "gemini", "user", "gemini"]);
  expect(pairsOf(body)).toEqual(["1 success", "2 ended"]);
});

test("a call in a record of an unknown kind is refused", () => {
  expect(() => checkHistory([header, prompt("p"), { $add: { functionCall: call("1") } }])).toThrow(/messages\[2\]/);
});

test.each([
  ["success", false, "Output: Exit Code: 1 is bad\nProcess Group PGID: 7"],
  ["failure", false, "<untrusted_context>\nOutput: (empty)\nExit Code: 1\nProcess Group PGID: 7\n</untrusted_context>"],
  ["success", false, "Command: ls\nOutput: a\nExit Code: 0\nSignal: (none)\nProcess Group PGID: 7"],
  ["failure", false, "Command: ls\nOutput: a\nExit Code: 2\nSignal: (none)\nProcess Group PGID: (none)"],
  ["failure", false, "Command was cancelled by user before it could complete."],
  ["unreported", false, "Command moved to background (PID: 7). Output hidden."],
  ["denied", true, "Tool execution denied by policy."],
  ["denied", true, "[Operation Cancelled] Reason: User denied execution."],
  [undefined, true, "[Operation Cancelled] Reason: Operation cancelled"],
])("a command's outcome is %s (error: %s) by %j", (outcome, isError, content) => {
  expect(outcomeOf({ name: "run_shell_command", content, isError })).toBe(outcome);
});

test("its own context is marked, and a prompt that starts with a slash is not", () => {
  const context = user("c", { text: "<session_context>x</session_context>" });
  const hooked = user("p", { text: "/etc/hosts?" }, { text: "<hook_context>x</hook_context>" });
  const [first, second] = Array.from(readEntries(open([context, hooked, answer("a")])), ({ reading }) => reading);
  expect([first.injected, second.injected]).toEqual([true, undefined]);
  expect(second.parts.map(({ withoutContext }) => withoutContext)).toEqual([undefined, ""]);
});

describe("a new session", () => {
  const cwd = "/work/my_app";
  const at = (path) => `/g/${path}`;
  function place(files) {
    const texts = new Map(Object.entries(files).map(([path, text]) => [at(path), text]));
    return geminiCliSessions.place(
      { id: "0123456789", cwd, time: 0 },
      { folder: "/g", read: (path) => texts.get(path) },
    );
  }
  const fileIn = (slug) => at(`tmp/${slug}/chats/session-1970-01-01T00-00-01234567.jsonl`);

  test("goes under the slug that its project has", () => {
    const files = { "projects.json": JSON.stringify({ projects: { [cwd]: "old" } }), "tmp/old/.project_root": cwd };
    expect(place(files)).toEqual({ file: fileIn("old"), otherFiles: [], resume: ["gemini", "--resume", "0123456789"] });
  });

  test("takes no slug of another project's", () => {
    const files = { "projects.json": '{"projects":{"/a":"my-app"}}', "history/my-app-1/.project_root": "/b" };
    const { file, otherFiles } = place(files);
    expect(file).toBe(fileIn("my-app-2"));
    expect(otherFiles[0]).toEqual({ path: at("tmp/my-app-2/.project_root"), text: cwd });
    expect(JSON.parse(otherFiles[1].text)).toEqual({ projects: { "/a": "my-app", [cwd]: "my-app-2" } });
  });

  test("knows a project on Windows in lower case", () => {
    const { otherFiles } = geminiCliSessions.place(
      { id: "0", cwd: "C:\\My App", time: 0 },
      { folder: "/g", read() {} },
    );
    expect(otherFiles[0]).toEqual({ path: at("tmp/my-app/.project_root"), text: "c:\\my app" });
  });

  test("leaves a damaged list of projects alone", () => {
    expect(place({ "projects.json": "{" }).otherFiles).toEqual([{ path: at("tmp/my-app/.project_root"), text: cwd }]);
  });
});
