// The real AI SDK refuses what `check` calls an error, and sends what `repair` makes of it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { checkHistory, repairHistory } from "../../dist/index.js";

const repair = (history, mend) => repairHistory(history, { mend }).messages;
const errorsIn = (history) => checkHistory(history).findings.filter(({ severity }) => severity === "error");

const user = { role: "user", content: "Bed 2?" };
const answer = (...content) => ({ role: "assistant", content });
const tool = (...content) => ({ role: "tool", content });
const call = (toolCallId) => ({ type: "tool-call", toolCallId, toolName: "soil", input: { bed: 2 } });
const result = (toolCallId, output = { type: "text", value: "dry" }) => ({
  type: "tool-result",
  toolCallId,
  toolName: "soil",
  output,
});
const request = (toolCallId) => ({ type: "tool-approval-request", approvalId: `ok-${toolCallId}`, toolCallId });
const response = (id, approved = true) => ({ type: "tool-approval-response", approvalId: `ok-${id}`, approved });
const asking = answer(call("a"), request("a"));
const image = { type: "content", value: [{ type: "image-data", data: "aGk=", mediaType: "image/png" }] };

const uiUser = (id) => ({ id, role: "user", parts: [{ type: "text", text: "Bed 2?" }] });
const uiAnswer = (...parts) => ({ id: "m", role: "assistant", parts });
const part = (state, more) => ({ type: "tool-soil", toolCallId: "a", state, input: { bed: 2 }, ...more });
const responded = (approved) => part("approval-responded", { approval: { id: "ok", approved } });
const requested = part("approval-requested", { approval: { id: "open" }, toolCallId: "b" });
const [first, next] = [uiUser("u1"), uiUser("u2")];

/** Each history, and how often the tool runs when it is sent. */
const DAMAGED = {
  "a call with no result": [[user, answer(call("a")), user], 0],
  "a result before its call": [[user, tool(result("a")), answer(call("a"))], 0],
  "a result after a prompt": [[user, answer(call("a")), user, tool(result("a"))], 0],
  "an orphan image beside a result": [[user, answer(call("a"), call("b")), tool(result("x", image), result("a"))], 0],
  "an open request that a prompt follows": [[user, asking, user], 0],
  "an approval that a prompt follows": [[user, asking, tool(response("a")), user], 0],
  "an approval after a prompt": [[user, asking, user, tool(response("a"))], 0],
  "an approval with no request": [[user, answer(call("a")), tool(result("a"), response("gone"))], 0],
  "an approval after older damage": [[user, answer(call("old")), user, asking, tool(response("a"))], 1],
  "an approval beside damage": [[user, answer(...asking.content, call("b")), tool(result("x"), response("a"))], 1],
  "UI: a call with no result": [[first, uiAnswer(part("input-available")), next], 0],
  "UI: an approval that a prompt follows": [[first, uiAnswer(responded(true), requested), next], 0],
  "UI: an approval beside damage": [
    [first, uiAnswer(responded(true), part("input-available", { toolCallId: "b" }))],
    1,
  ],
};
const VALID = {
  "an approval": [[user, asking, tool(response("a"))], 1],
  "a denial": [[user, asking, tool(response("a", false))], 0],
  "a provider's call": [[user, answer({ ...call("a"), providerExecuted: true }), user], 0],
  "UI: an approval": [[first, uiAnswer(responded(true))], 1],
  "UI: a denial": [[first, uiAnswer(responded(false))], 0],
  "UI: arguments that were still arriving": [[first, uiAnswer(part("input-streaming")), next], 0],
};

/** Sends a history to a scripted model, checks that each call has one result, and says how often the tool ran. */
async function send(sdk, history) {
  let runs = 0;
  let sent;
  const model = {
    specificationVersion: "v3",
    provider: "scripted",
    modelId: "scripted",
    supportedUrls: {},
    async doGenerate({ prompt }) {
      sent = prompt.flatMap(({ content }) => content);
      const usage = { inputTokens: {}, outputTokens: {} };
      return { content: [{ type: "text", text: "ok" }], finishReason: { unified: "stop" }, usage, warnings: [] };
    },
  };
  const execute = () => `run ${++runs}`;
  const tools = { soil: { inputSchema: sdk.jsonSchema({ type: "object" }), needsApproval: true, execute } };
  const isUi = "parts" in history[0];
  const messages = isUi
    ? await sdk.convertToModelMessages(await sdk.validateUIMessages({ messages: history }))
    : history;
  await sdk.generateText({ model, tools, messages });
  const idsOf = (type) => sent.filter((one) => one.type === type && !one.providerExecuted).map((one) => one.toolCallId);
  assert.deepEqual(idsOf("tool-result").sort(), idsOf("tool-call").sort());
  return runs;
}

for (const version of ["ai-6", "ai-7"]) {
  const sdk = await import(version);
  for (const [name, [history, runs]] of Object.entries(DAMAGED))
    test(`${version} throws on ${name}, and sends it repaired`, async () => {
      await assert.rejects(send(sdk, history), { name: /^AI_(MissingToolResults|InvalidToolApproval)Error$/ });
      assert.notDeepEqual(errorsIn(history), []);
      assert.equal(await send(sdk, repair(history)), runs);
    });

  for (const [name, [history, runs]] of Object.entries(VALID))
    test(`${version} sends ${name}, which repair leaves alone`, async () => {
      assert.deepEqual(repair(history), history);
      assert.equal(await send(sdk, history), runs);
    });

  test(`${version} sends a denial that a prompt follows, once it is repaired`, async () => {
    const history = [first, uiAnswer(responded(false)), next];
    // Version 7 writes the denial's result itself.
    if (version === "ai-6") await assert.rejects(send(sdk, history), { name: "AI_MissingToolResultsError" });
    assert.equal(await send(sdk, repair(history)), 0);
  });

  test(`${version} sends a history that waited for the person, once that is mended on request`, async () => {
    for (const history of [
      [user, asking],
      [first, uiAnswer(requested)],
    ]) {
      await assert.rejects(send(sdk, history), { name: "AI_MissingToolResultsError" });
      assert.equal(await send(sdk, repair(history, ["unanswered-call"])), 0);
    }
  });
}
