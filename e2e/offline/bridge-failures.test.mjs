// Refusals, waits, failures and cost, on the real CLI and in real pi.
import assert from "node:assert/strict";
import { chmodSync, existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { idleHost } from "../support/bridge-host.mjs";
import { environment, pi, PI, run } from "../support/programs.mjs";
import { parseLines, ROOT, scratch } from "../support/project.mjs";
import { resultsIn, scriptedApi, text, textOf, use } from "../support/scripted-api.mjs";

const bash = (id) => use(id, "Bash", { command: `touch ${id}` });
const refusal = (id) => ({ blocks: [text("Refused."), bash(id)], stop: "refusal" });
const rateLimited = (seconds) => ({ status: 429, message: "Slow down.", headers: { "retry-after": String(seconds) } });
const wordsOf = ({ content }) => content.map((block) => block.text ?? block.id);
const PLAN_LOGIN = { ANTHROPIC_API_KEY: undefined, CLAUDE_CODE_OAUTH_TOKEN: "dummy" };

/** An idle host that keeps the notices that it gets. */
async function listeningHost(t, script, options) {
  const notices = [];
  return { ...(await idleHost(t, script, { ...options, onNotice: (notice) => notices.push(notice) })), notices };
}

describe("what is withdrawn", () => {
  test("a refused call does not run, and a new process tells the model the same", async (t) => {
    const host = await listeningHost(t, [refusal("a"), [bash("b")]]);
    assert.equal((await host.converse("go")).reason, "stop");
    assert.deepEqual(wordsOf({ content: host.calls }), ["b"]);
    assert.match(wordsOf(host.messages[1])[1], /^\[Bash touch a: not run\. .*refused/);
    assert.match(host.notices[0].message, /safeguards stopped the response/);
    await host.bridge.close();
    await host.converse("again");
    const [live, replayed] = [1, 3].map((index) => resultsIn(host.api.requests[index]).a);
    assert.match(textOf(live), /^Not run/);
    assert.deepEqual([textOf(replayed), replayed.is_error, host.api.rejected], [textOf(live), true, []]);
  });

  test("none of the calls that a refused call became runs", async (t) => {
    const tools = [{ claude: "Bash", host: "bash", args: { command: { to: "command", each: "\\w+" } } }];
    const plugins = [{ apiVersion: 1, kind: "mapping", name: "split", host: "pi", tools }];
    const host = await idleHost(t, [refusal("a")], { plugins });
    const end = await host.converse("go");
    assert.deepEqual([end.reason, end.message.content.length, host.calls], ["stop", 3, []]);
  });

  for (const [version, refusals] of Object.entries({ "2.1.358": ["a", "b"], "2.1.63": ["a"] })) {
    test(`CLI ${version}: a refusal that it gives up on ends the turn with its words`, async (t) => {
      const host = await idleHost(t, refusals.map(refusal), { version });
      const end = await host.converse("go");
      assert.match(end.message, /^The model's answer was refused\. .*legal\/aup/);
      assert.deepEqual([end.type, host.calls], ["error", []]);
    });
  }

  test("when the CLI asks another model, the refused message is gone", async (t) => {
    const script = [{ ...refusal("a"), stopDetails: { type: "refusal", category: "bio" } }];
    const env = { CLAUDE_CODE_DISABLE_REFUSAL_RETRY: "1" };
    const host = await listeningHost(t, script, { model: "claude-fable-5", env });
    const end = await host.converse("go");
    assert.notEqual(host.api.requests[1].model, host.api.requests[0].model);
    assert.deepEqual([wordsOf(end.message), host.calls], [["done"], []]);
    assert.deepEqual(
      end.events.flatMap((event) => event.withdrawn ?? []),
      [0, 1],
    );
    assert.match(host.notices[0].message, /Opus/);
  });

  test("when the API changes models inside a message, only the later call runs", async (t) => {
    const fallback = { type: "fallback", from: { model: "claude-fable-5-2" }, to: { model: "claude-opus-4-8" } };
    const host = await idleHost(t, [[text("Kept."), bash("a"), fallback, bash("b")]], { model: "fable" });
    await host.converse("go");
    assert.deepEqual(wordsOf(host.messages[1]), ["Kept.", "b"]);
    assert.deepEqual(Object.keys(resultsIn(host.api.requests[1])), ["b"]);
  });

  test("words that the CLI drops, as superseded or cut off, are not in the answer", async (t) => {
    const script = [
      { blocks: [text("A call should follow.")], stop: "tool_use" },
      { blocks: [text("Whole."), text("Cut o")], cut: "inside" },
    ];
    const host = await idleHost(t, script);
    assert.deepEqual(wordsOf((await host.converse("go")).message), ["Whole.", "done"]);
    const sent = JSON.stringify(host.api.requests[2].messages);
    assert.deepEqual([/Whole/.test(sent), /should follow|Cut o/.test(sent)], [true, false]);
  });
});

describe("waits and failures", () => {
  test("a declared wait is passed on, and is not silence", async (t) => {
    const host = await listeningHost(t, [rateLimited(5)], { silenceMs: 4000 });
    assert.equal((await host.converse("go")).reason, "stop");
    const [{ kind, message, waitMs }] = host.notices;
    assert.match(message, /^The API's rate limit was reached \(429\)\. Retry 1 of 10 in \d s\.$/);
    assert.deepEqual([kind, waitMs >= 5000, host.notices.length], ["retry", true, 1]);
  });

  test("a plan's limit is told when it is near, and when it is reached", async (t) => {
    const reset = String(Math.floor(Date.now() / 1000) + 3600);
    const limit = (status) => {
      const fields = {
        status,
        reset,
        "representative-claim": "five_hour",
        "5h-reset": reset,
        "5h-utilization": "0.95",
        "5h-surpassed-threshold": "0.9",
      };
      return Object.fromEntries(
        Object.entries(fields).map(([name, value]) => [`anthropic-ratelimit-unified-${name}`, value]),
      );
    };
    const script = [
      { blocks: [text("Hello.")], headers: limit("allowed_warning") },
      { status: 429, message: "Used up.", headers: limit("rejected") },
    ];
    const host = await listeningHost(t, script, { env: PLAN_LOGIN });
    await host.converse("one");
    assert.match((await host.converse("two")).message, /5-hour limit/);
    assert.deepEqual(
      host.notices.map(({ kind, message }) => [kind, message.replace(/at .*/, "at TIME")]),
      [
        ["limit", "Your plan's five hour limit is 95% used. It resets at TIME"],
        ["limit", "Your plan's five hour limit is used up. It resets at TIME"],
      ],
    );
  });

  test("a missing or rejected login names the CLI's own command", async (t) => {
    const missing = await idleHost(t, [], { env: { ANTHROPIC_API_KEY: undefined } });
    const rejected = await idleHost(t, [{ status: 401, message: "Bad key." }], {
      env: { CLAUDE_CODE_MAX_RETRIES: "0" },
    });
    assert.match((await missing.converse("go")).message, /`claude auth login`.* It said: Not logged in$/);
    assert.match((await rejected.converse("go")).message, /`claude auth login`.*401 Bad key\.$/);
  });

  test("the debug log has the course of a turn, and none of its words", async (t) => {
    const file = join(scratch(), "debug.jsonl");
    const script = [
      { status: 529, message: "SECRET-1" },
      [text("SECRET-2"), use("a", "Bash", { command: "SECRET-3", name: "SECRET-4" })],
      ...Array(20).fill({ status: 400, message: "SECRET-5" }),
    ];
    const host = await idleHost(t, script, { env: { TOOLPACT_DEBUG: file, ANTHROPIC_API_KEY: "SECRET-6" } });
    await host.converse("SECRET-7", () => ({ content: "SECRET-8" }), { systemPrompt: "SECRET-9" });
    const log = readFileSync(file, "utf8");
    assert.doesNotMatch(log, /SECRET/);
    for (const part of ['"flags":["-p"', '"error_status":529', '"name":"Bash"', '"api_error_status":400', '"stop":'])
      assert.ok(log.includes(part), part);
    assert.equal(statSync(file).mode & 0o777, 0o600);

    const unwritable = await idleHost(t, [], { env: { TOOLPACT_DEBUG: join(file, "inside") } });
    assert.match((await unwritable.converse("go")).message, /^TOOLPACT_DEBUG: .*inside can't be written/);
  });
});

test("each turn has its own cost with a key; with a plan, the last has all of it", async (t) => {
  const costsWith = async (env) => {
    const host = await idleHost(t, [[bash("a")]], { model: "sonnet", env });
    host.messages.push({ role: "user", content: "go" });
    const first = await host.turn();
    host.messages.push({ role: "toolResult", toolCallId: "a", content: "ok" });
    return [first, await host.turn(), await host.converse("again")].map(({ costUsd }) => costUsd?.toFixed(7));
  };
  assert.deepEqual(await costsWith({}), ["0.0004007", "0.0004007", "0.0004007"]);
  assert.deepEqual(await costsWith(PLAN_LOGIN), [undefined, "0.0008014", "0.0004007"]);
});

test("in a Node that claims to be on Windows, cmd.exe gets claude.cmd, and taskkill ends its tree", async () => {
  const programs = {
    "claude.cmd": "",
    "cmd.exe": '#!/bin/sh\necho "$@" > started\necho "not JSON"\nexec sleep 30\n',
    "System32/taskkill.exe": '#!/bin/sh\necho "$@" > ended\n',
  };
  const cwd = scratch(programs);
  for (const name of Object.keys(programs)) chmodSync(join(cwd, name), 0o755);
  const program = `
    Object.defineProperty(process, "platform", { value: "win32" });
    const bridge = require(${JSON.stringify(join(ROOT, "dist/bridge"))}).createBridge({ host: "pi", claude: "./claude.cmd" });
    bridge.turn({ messages: [{ role: "user", content: "go" }] })[Symbol.asyncIterator]().next().then(({ value }) => console.log(value.message));`;
  const env = environment(undefined, { comspec: join(cwd, "cmd.exe"), SystemRoot: cwd, TEMP: cwd });
  const { stdout } = await run(process.execPath, ["-e", program], { cwd, env });
  assert.match(stdout, /printed a line that is not JSON/);
  assert.match(readFileSync(join(cwd, "started"), "utf8"), /\/c .*claude\.cmd.*--verbose/);
  assert.match(readFileSync(join(cwd, "ended"), "utf8"), /^\/pid \d+ \/t \/f$/m);
});

for (const version of Object.keys(PI)) {
  describe(`pi ${version}`, () => {
    test("a refused call does not run, a wait goes to stderr, and the answers have their cost", async (t) => {
      const cwd = scratch();
      const api = await scriptedApi([rateLimited(1), refusal("refused"), [bash("allowed")]]);
      t.after(api.close);
      const { stdout, stderr } = await pi(version, ["--mode", "json", "-p", "go"], { cwd, env: environment(api) });
      assert.deepEqual([existsSync(join(cwd, "refused")), existsSync(join(cwd, "allowed"))], [false, true]);
      assert.match(stderr, /rate limit was reached \(429\)\. Retry 1 of 10/);
      const answers = parseLines(stdout).filter(
        ({ type, message }) => type === "message_end" && message.role === "assistant",
      );
      assert.deepEqual(
        answers.map(({ message }) => message.usage.cost.total.toFixed(7)),
        ["0.0008014", "0.0004007"],
      );
    });

    test("a wait is shown, and a 413 starts a compaction, after which the prompt is answered", async (t) => {
      const api = await scriptedApi([rateLimited(1), [text("First.")], { status: 413, message: "Too large." }]);
      t.after(api.close);
      const cwd = scratch();
      const agent = scratch({ "settings.json": { compaction: { keepRecentTokens: 1 } } });
      const prompt = (message) => JSON.stringify({ type: "prompt", message, streamingBehavior: "followUp" }) + "\n";
      let ends = 0;
      const onLine = ({ type }, stdin) => {
        if (type !== "agent_end") return;
        ends += 1;
        if (ends === 1) stdin.write(prompt("two"));
        if (ends === 3) stdin.end();
      };
      const env = environment(api, { PI_CODING_AGENT_DIR: agent });
      const { stdout } = await pi(version, ["--mode", "rpc"], { cwd, env, input: prompt("one"), onLine });
      const lines = parseLines(stdout);
      assert.ok(lines.some(({ method, message }) => method === "notify" && /\(429\)\. Retry 1 of 10/.test(message)));
      assert.equal(lines.find(({ type }) => type === "compaction_start")?.reason, "overflow");
      const { message } = lines.findLast(({ type }) => type === "message_end");
      assert.deepEqual([message.stopReason, wordsOf(message)], ["stop", ["done"]]);
    });
  });
}
