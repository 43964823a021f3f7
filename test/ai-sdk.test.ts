import { checkHistory, repairHistory } from "../src/index";
import { buildAiSdk } from "./ai-sdk-builder";
import { buildAiSdkUi } from "./ai-sdk-ui-builder";
import { describeRepairLaws } from "./repair-laws";
import { scratch, toolpact } from "./run-cli";

const UNKNOWN = expect.stringContaining("unknown");
const faultsOf = (history) => checkHistory(history).findings.map(({ severity, rule }) => `${severity} ${rule}`);

function expectCommands(history) {
  const cwd = scratch({ "chat.json": { messages: history } });
  const run = (command) => toolpact([command, "chat.json", "--json"], { cwd }).json;
  expect(run("pairs").map(({ status }) => status)).toEqual(["success", "failure"]);
  expect(run("timeline").map(({ label }) => label)).toEqual(["user", "soil", "soil"]);
}

describe("ModelMessage", () => {
  const user = { role: "user", content: "Bed 2?" };
  const answer = (...content) => ({ role: "assistant", content });
  const tool = (...content) => ({ role: "tool", content });
  const call = (toolCallId, more?) => ({ type: "tool-call", toolCallId, toolName: "soil", input: { bed: 2 }, ...more });
  const result = (toolCallId, output: object = { type: "text", value: "dry" }) => ({
    type: "tool-result",
    toolCallId,
    toolName: "soil",
    output,
  });
  const placeholder = (id) => result(id, { type: "error-text", value: UNKNOWN });
  const denial = (id) => result(id, { type: "execution-denied" });
  const request = (toolCallId) => ({ type: "tool-approval-request", approvalId: `ok-${toolCallId}`, toolCallId });
  const response = (id, approved = true) => ({ type: "tool-approval-response", approvalId: `ok-${id}`, approved });
  const asking = answer(call("a"), request("a"));
  const served = call("a", { providerExecuted: true });

  describeRepairLaws("ai-sdk", buildAiSdk);

  test("a call with no result gets one before the next prompt", () => {
    const history = [user, answer(call("a")), user];
    expect(faultsOf(history)).toEqual(["error unanswered-call"]);
    expect(repairHistory(history).messages).toEqual([user, history[1], tool(placeholder("a")), user]);
  });

  test.each([
    ["an approved call that is yet to run", [asking, tool(response("a"))]],
    ["a denied call that is yet to be told so", [asking, tool(response("a", false))]],
    ["an approved call that ran", [asking, tool(response("a")), tool(result("a")), user]],
    ["a denial beside its response", [asking, tool(response("a", false), denial("a"))]],
    ["a provider's call with no result", [answer(served), user]],
    ["a provider's result in a later answer", [answer(served), user, answer(result("a"))]],
    ["a provider's call, denied", [answer(served, request("a")), tool(response("a", false)), tool(denial("a")), user]],
  ])("valid: %s", (_, history) => {
    expect(faultsOf([user, ...history])).toEqual([]);
  });

  test("an approval that a prompt follows will never run", () => {
    expect(faultsOf([user, asking, tool(response("a")), user])).toEqual(["error unanswered-call"]);
  });

  test("a request that the person has yet to answer is mended only when asked", () => {
    expect(faultsOf([user, asking])).toEqual(["warning unanswered-call"]);
    expect(repairHistory([user, asking]).changes).toEqual([]);
    expect(repairHistory([user, asking], { mend: ["unanswered-call"] }).messages[2]).toEqual(tool(placeholder("a")));
    expect(faultsOf([user, asking, user])).toEqual(["error unanswered-call"]);
  });

  test("an approval stays last when its neighbours are mended", () => {
    const history = [user, answer(call("a"), request("a"), call("b")), tool(result("lost"), response("a"))];
    const { messages } = repairHistory(history);
    expect(messages).toMatchObject(["user", "user", "assistant", "tool", "tool"].map((role) => ({ role })));
    expect(messages.slice(3)).toEqual([tool(placeholder("b")), tool(response("a"))]);
  });

  test("an approval with no request is taken out", () => {
    const history = [user, answer(call("a")), tool(result("a"), response("gone"))];
    expect(faultsOf(history)).toEqual(["error stray-approval"]);
    expect(repairHistory(history).messages[2]).toEqual(tool(result("a")));
  });

  test("a request follows its call to a new id", () => {
    const history = [user, answer(call("a"), call("a"), request("a")), tool(response("a"))];
    expect(repairHistory(history).messages[1]).toEqual(
      answer(call("a"), call("a_2"), { ...request("a"), toolCallId: "a_2" }),
    );
  });

  test.each([
    ["version 4's call", answer({ type: "tool-call", toolCallId: "a", toolName: "soil", args: {} })],
    ["version 4's result", tool({ type: "tool-result", toolCallId: "a", toolName: "soil", result: "dry" })],
    ["an output with no type", tool({ ...result("a"), output: "dry" })],
  ])("refused: %s", (_, message) => {
    expect(() => checkHistory([user, answer(call("b")), message])).toThrow(/messages\[2\].*spelling/);
  });

  test("pairs and timeline read it", () => {
    expectCommands([user, answer(call("a"), call("b")), tool(result("a"), denial("b"))]);
  });
});

describe("UIMessage", () => {
  const user = { id: "u", role: "user", parts: [{ type: "text", text: "Bed 2?" }] };
  const answer = (...parts) => ({ id: "m", role: "assistant", parts });
  const part = (state, more?) => ({ type: "tool-soil", toolCallId: "a", state, input: { bed: 2 }, ...more });
  const approved = part("approval-responded", { approval: { id: "ok", approved: true } });
  const requested = part("approval-requested", { approval: { id: "ok" } });
  const denied = part("output-denied", { approval: { id: "ok", approved: false } });
  const failed = part("output-error", { errorText: UNKNOWN });

  describeRepairLaws("ai-sdk-ui", buildAiSdkUi);

  test.each([
    ["a call", part("input-available"), failed],
    ["an open request", requested, failed],
    ["a refusal", { ...denied, state: "approval-responded" }, denied],
    ["an approved call", approved, { ...failed, approval: approved.approval }],
  ])("%s that a prompt follows changes its state, and nothing else changes", (_, before, after) => {
    expect(faultsOf([user, answer(before), user])).toEqual(["error unanswered-call"]);
    expect(repairHistory([user, answer(before), user]).messages).toEqual([user, answer(after), user]);
  });

  test.each([
    ["an approved call that is yet to run", [answer(approved, { type: "step-start" })]],
    ["a denied call", [answer(denied), user]],
    ["arguments that were still arriving", [answer(part("input-streaming", { input: undefined })), user]],
    ["arguments that failed their schema", [answer({ ...failed, errorText: "bad", input: undefined, rawInput: {} })]],
    ["a provider's call", [answer(part("input-available", { providerExecuted: true })), user]],
    ["an application's own data", [{ ...answer(denied, { type: "data-tool-call" }), metadata: { toolCallId: "x" } }]],
  ])("valid: %s", (_, history) => {
    expect(faultsOf([user, ...history])).toEqual([]);
  });

  test("an approval that a later step follows will never run", () => {
    const history = [user, answer(approved, { type: "step-start" }, { type: "text", text: "Done." })];
    expect(faultsOf(history)).toEqual(["error unanswered-call"]);
  });

  test("a chat that waits for the person is left as it is", () => {
    expect(faultsOf([user, answer(requested)])).toEqual(["warning unanswered-call"]);
    expect(repairHistory([user, answer(requested)]).changes).toEqual([]);
  });

  test.each([
    ["version 4's part", { type: "tool-invocation", toolInvocation: { state: "call", toolCallId: "b", args: {} } }],
    ["an unknown state", part("output-later")],
  ])("refused: %s", (_, near) => {
    expect(() => checkHistory([user, answer(near)])).toThrow(/messages\[1\].*spelling/);
  });

  test("pairs and timeline read it", () => {
    expectCommands([user, answer(part("output-available", { output: "dry" }), { ...denied, toolCallId: "b" })]);
  });
});
