// `withToolpact` on the real AI SDK: each version, with and without streaming.
import assert from "node:assert/strict";
import { once } from "node:events";
import { join } from "node:path";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { withToolpact } from "../../dist/adapters/ai-sdk/index.js";
import { loadPolicy } from "../../dist/index.js";
import { ROOT } from "../support/project.mjs";
import { AI_SDKS, approvalOf, runText, scriptedModel, toolCall } from "../support/scripted-model.mjs";

const policy = await loadPolicy(join(ROOT, "examples/policy.json"));
const deciding = (decide) => [{ apiVersion: 1, name: "code", controlPolicies: [{ decide }] }];
const bash = (id, command) => toolCall(id, "bash", { command });
const user = { role: "user", content: "go" };
const summary = (pair) => [pair.tool_use_id, pair.pre.toolpact_decision?.behavior, pair.closed_by ?? pair.status];
const CLOSED = "PostToolBatch";

/** An app with one tool, whose `send` goes on with one conversation. */
function appOn(sdk, method, script, { tool, setup, ...options } = {}) {
  const app = { model: scriptedModel(script), ran: [], pairs: [], messages: options.messages ?? [user] };
  const execute = ({ command }) => `call ${app.ran.push(command)}`;
  const tools = { bash: { inputSchema: sdk.jsonSchema({ type: "object" }), execute, ...tool } };
  const onPair = (pair) => app.pairs.push(pair);
  app.send = async (...more) => {
    app.messages = [...app.messages, ...more];
    const given = { model: app.model, tools, stopWhen: sdk.stepCountIs(5), ...options, messages: app.messages };
    const added = await runText(sdk, method, withToolpact(given, { plugins: [policy], host: "pi", onPair, ...setup }));
    app.messages = [...app.messages, ...added];
    return added;
  };
  app.lastResults = () =>
    app.model.prompts
      .at(-1)
      .flatMap(({ content }) => content)
      .filter(({ type }) => type === "tool-result");
  return app;
}

function checkOn(version, method) {
  const start = (script, options) => appOn(AI_SDKS[version], method, script, options);

  test("a denied call doesn't run, the model learns why, and each call is one pair", async () => {
    const calls = [bash("a", "rm x"), bash("b", "npm test"), bash("c", "ls"), toolCall("d", "unknown", {})];
    const app = start([calls]);
    await app.send();
    assert.deepEqual(app.ran, ["npm test", "ls"]);
    const { output } = app.lastResults().find(({ toolCallId }) => toolCallId === "a");
    assert.equal(output.type, { 6: "error-text", 7: "execution-denied" }[version]);
    assert.match(output.value ?? output.reason, /trash/);
    assert.deepEqual(app.pairs.map(summary).sort(), [
      ["a", "deny", CLOSED],
      ["b", "allow", "success"],
      ["c", undefined, "success"],
      ["d", undefined, "failure"],
    ]);
  });

  for (const approved of [true, false])
    test(`an ask waits for a person, who says ${approved ? "yes" : "no"}`, async () => {
      const app = start([[bash("a", "git push")]]);
      const added = await app.send();
      assert.deepEqual([app.ran, app.pairs.map(summary)], [[], [["a", "ask", CLOSED]]]);
      await app.send(approvalOf(added, approved));
      assert.deepEqual(app.ran, approved ? ["git push"] : []);
      assert.deepEqual(app.pairs.slice(1).map(summary), approved ? [["a", "ask", "success"]] : []);
      assert.equal(app.lastResults().length, 1);
    });

  test("a yes doesn't run what the policy has come to deny", async () => {
    let behavior = "ask";
    const app = start([[bash("a", "ls")]], { setup: { plugins: deciding(() => ({ behavior, message: "No." })) } });
    const added = await app.send();
    behavior = "deny";
    await app.send(approvalOf(added, true));
    assert.deepEqual(app.ran, []);
  });

  test("an ask that the person passed over is mended", async () => {
    const app = start([[bash("a", "git push")]]);
    await app.send();
    await app.send(user);
    assert.deepEqual([app.ran, app.lastResults().length], [[], 1]);
  });

  test("a policy that throws denies, and a rewrite is what runs", async () => {
    function decide({ input }) {
      if (input.command === "crash") throw new Error("out of order");
      return { behavior: "allow", updatedInput: { command: "after" } };
    }
    const app = start([[bash("a", "crash"), bash("b", "before")]], { setup: { plugins: deciding(decide) } });
    await app.send();
    assert.deepEqual(app.ran, ["after"]);
  });

  test("with no policy, every call runs", async () => {
    const app = start([[bash("a", "rm x")]], { setup: { plugins: [] } });
    await app.send();
    assert.deepEqual(app.ran, ["rm x"]);
  });

  test("a tool's own needsApproval holds, even for an allowed call", async () => {
    const tool = { needsApproval: ({ command }) => command === "npm test" };
    const app = start([[bash("a", "npm test"), bash("b", "ls")]], { tool });
    assert.equal(approvalOf(await app.send(), true).content.length, 1);
    assert.deepEqual(app.ran, ["ls"]);
  });

  test("the history is mended, after the caller's prepareStep, and its callbacks are called", async () => {
    const open = (id) => ({ role: "assistant", content: [{ ...bash(id), input: {} }] });
    const stray = { role: "tool", content: [{ type: "tool-approval-response", approvalId: "gone", approved: true }] };
    const picture = { role: "user", content: [{ type: "file", mediaType: "image/png", data: Uint8Array.of(1, 2) }] };
    let steps = 0;
    const app = start([[bash("a", "ls")]], {
      messages: [user, open("old"), picture, open("last"), stray],
      prepareStep: ({ messages, stepNumber }) => ({
        system: "Be brief.",
        messages: [user, open(`own${stepNumber}`), ...messages],
      }),
      onStepFinish: () => steps++,
    });
    await app.send();
    const ids = app.lastResults().map(({ toolCallId }) => toolCallId);
    for (const id of ["old", "last", "own1", "a"]) assert.ok(ids.includes(id), id);
    assert.deepEqual([steps, app.model.prompts[0][0].content], [2, "Be brief."]);
  });

  test("calls that share an id have their own outcomes and durations, also where a tool streams", async () => {
    async function* execute({ command }) {
      yield "started";
      if (command === "bad") throw new Error("broke");
      await sleep(30);
      yield "done";
    }
    const app = start([[bash("a", "slow"), bash("a", "bad")]], { tool: { execute } });
    await app.send();
    const [bad, slow] = app.pairs;
    assert.deepEqual([app.pairs.length, bad.pre.tool_input.command, bad.post.error], [2, "bad", "broke"]);
    assert.equal(slow.post.tool_response, "done");
    assert.ok(slow.duration_ms >= 25);
  });

  for (const heedsSignal of [true, false])
    test(`a generator tool that is aborted gives one pair, ${heedsSignal ? "if it throws" : "if it goes on"}`, async () => {
      const controller = new AbortController();
      let hasReachedEnd = false;
      async function* execute(_input, { abortSignal }) {
        yield "started";
        controller.abort(new Error("the user left"));
        await sleep(20);
        if (heedsSignal) abortSignal.throwIfAborted();
        yield "done";
        hasReachedEnd = true;
      }
      const app = start([[bash("a", "ls")]], { tool: { execute }, abortSignal: controller.signal });
      await app.send().catch((error) => assert.match(String(error), /the user left|abort|No output/i));
      for (let tries = 0; app.pairs.length === 0 && tries < 100; tries++) await sleep(10);
      // Whether a tool that ignores the signal is run to its end depends on the version and the method.
      assert.deepEqual(
        app.pairs.map(({ status, post }) => [status, post?.error ?? post?.tool_response]),
        [hasReachedEnd ? ["success", "done"] : ["failure", "the user left"]],
      );
    });

  test("a provider's own call is reported, and a denied call with no execute is held", async () => {
    const search = toolCall("p", "search", {}, { providerExecuted: true, dynamic: true });
    const found = { type: "tool-result", toolCallId: "p", toolName: "search", result: "found", dynamic: true };
    const app = start([[search, found, bash("a", "rm x")]], { tool: { execute: undefined } });
    assert.match(JSON.stringify(await app.send()), /tool-approval-request/);
    assert.deepEqual(app.pairs.map(summary), [
      ["p", undefined, "success"],
      ["a", "deny", CLOSED],
    ]);
  });

  if (version !== "7") return;
  const own = ({ command }) => (command === "ls" ? "denied" : "approved");
  const forms = { function: ({ toolCall }) => own(toolCall.input), table: { bash: own } };
  for (const [form, toolApproval] of Object.entries(forms))
    test(`the stricter of the policy and the caller's toolApproval ${form} holds`, async () => {
      let steps = 0;
      const calls = ["rm x", "git push", "ls", "pwd"].map((command, index) => bash(`c${index}`, command));
      const app = start([calls], { toolApproval, onStepEnd: () => steps++ });
      await app.send();
      assert.deepEqual([app.ran, app.pairs.length, steps], [["pwd"], 4, 1]);
    });
}

for (const version of Object.keys(AI_SDKS))
  for (const method of ["generateText", "streamText"]) describe(`${version} ${method}`, () => checkOn(version, method));

test("a tool that is called past the SDK's approvals refuses an ask", () => {
  const { tools } = withToolpact({ tools: { Bash: { execute: assert.fail } } }, { plugins: [policy] });
  const call = () => tools.Bash.execute({ command: "git push" }, { toolCallId: "a", messages: [user] });
  assert.throws(call, /a person must do it/);
});

test("an onPair that fails is a warning, and the result is kept", async () => {
  const setup = { onPair: () => Promise.reject(new Error("disk full")) };
  const app = appOn(AI_SDKS[6], "generateText", [[bash("a", "ls")]], { setup });
  const [[warning]] = await Promise.all([once(process, "warning"), app.send()]);
  assert.match(warning.message, /disk full/);
  assert.equal(app.lastResults()[0].output.value, "call 1");
});

test("a wrong setup is refused at once", () => {
  assert.throws(() => withToolpact({}, { plugin: [policy] }), /Did you mean "plugins"/);
  assert.throws(() => withToolpact({}, { host: "nowhere" }), /no plugin maps this host/);
  assert.throws(() => withToolpact({}, { plugins: [{ apiVersion: 1, kind: "policy" }] }), { name: "InputError" });
});
