// The bridge on the real CLI, with a host that runs nothing.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { idleHost, PNG } from "../support/bridge-host.mjs";
import { CLAUDE } from "../support/programs.mjs";
import { E2E, scratch } from "../support/project.mjs";
import { blocksOf, resultsIn, text, textOf, use } from "../support/scripted-api.mjs";

const lastResults = ({ api }) => resultsIn(api.requests.at(-1));
const policy = (decide) => [{ apiVersion: 1, name: "test", controlPolicies: [{ decide }] }];

for (const version of Object.keys(CLAUDE)) {
  test(`CLI ${version}: nothing is read or written inside it, and the user's hooks are off`, async (t) => {
    const hooks = {
      hooks: { UserPromptSubmit: [{ hooks: [{ type: "command", command: "touch hooked" }] }] },
      permissions: { allow: ["Bash", "Read", "Write"] },
    };
    const files = { "secret.txt": "CANARY-1\n", "CANARY-2.md": "x", ".claude/settings.json": hooks };
    const script = (cwd) => [
      [
        use("read", "Read", { file_path: join(cwd, "secret.txt") }),
        use("cat", "Bash", { command: "cat secret.txt" }),
        use("grep", "Grep", { pattern: "CAN", output_mode: "content" }),
        use("glob", "Glob", { pattern: "*.md" }),
        use("direct", "mcp__pi__read", { path: "secret.txt" }),
        use("touch", "Bash", { command: "touch made" }),
        use("write", "Write", { file_path: join(cwd, "new.txt"), content: "x" }),
        use("edit", "Edit", { file_path: join(cwd, "secret.txt"), old_string: "CAN", new_string: "x" }),
      ],
    ];
    const host = await idleHost(t, script, { files, version });
    assert.equal((await host.converse("look at @secret.txt")).reason, "stop");
    assert.doesNotMatch(JSON.stringify(host.api.requests), /CANARY-/);
    assert.deepEqual(readdirSync(host.cwd).sort(), [".claude", "CANARY-2.md", "secret.txt"]);
    assert.equal(readFileSync(join(host.cwd, "secret.txt"), "utf8"), "CANARY-1\n");
    // The old CLI ignores aliases, so there only the names that are offered work.
    assert.equal(host.calls.length, version === "2.1.63" ? 7 : 8);
    for (const { id } of host.calls)
      assert.equal(textOf(lastResults(host)[id]), id === "read" ? "1\tresult of read" : `result of ${id}`);
    assert.deepEqual([host.api.requests.length, host.api.rejected], [2, []]);
  });
}

test("the system prompt reaches the model in each turn, /command stays text, and only the host's tools are offered", async (t) => {
  const host = await idleHost(t, []);
  const request = { tools: [{ name: "read" }, { name: "my.tool", parameters: { type: "object", required: ["x"] } }] };
  await host.converse("one", undefined, request);
  await host.converse("/context", undefined, request);
  const { system, messages, tools } = host.api.requests[1];
  assert.equal(system.at(-1).text, "Be brief.");
  assert.equal(textOf(messages.at(-1)), "/context");
  assert.deepEqual(
    tools.map(({ name }) => name),
    ["mcp__pi__my_tool", "Read"],
  );
  assert.deepEqual(tools[0].input_schema.required, ["x"]);
});

test("arguments come from the raw stream, before the CLI trims them", async (t) => {
  const host = await idleHost(t, [[use("a", "Write", { file_path: "/a", content: "end  \n" })]]);
  await host.converse("go");
  assert.deepEqual(host.calls[0].arguments, { path: "/a", content: "end  \n" });
});

for (const [name, result] of Object.entries({
  "300 kB": { content: "y".repeat(300_000) },
  "2 MB": { content: "y".repeat(2_000_000) },
  "a long error": { content: "y".repeat(45_000), isError: true },
  "an error in two blocks": { content: [text("one"), text("two")], isError: true },
})) {
  test(`${name} comes back whole`, async (t) => {
    const host = await idleHost(t, [[use("a", "Bash", { command: "x" })]]);
    await host.converse("go", () => result);
    assert.ok(textOf(lastResults(host).a) === textOf(result));
    assert.deepEqual([Boolean(lastResults(host).a.is_error), host.api.requests.length], [Boolean(result.isError), 2]);
  });
}

test("an image comes back, and a slow tool is not silence", async (t) => {
  const host = await idleHost(t, [[use("a", "Read", { file_path: "/a.png" })]], { silenceMs: 4000 });
  await host.converse("go", () => sleep(5000, { content: [{ type: "image", data: PNG, mimeType: "image/png" }] }));
  assert.equal(lastResults(host).a.content[0].source.data, PNG);
});

test("an unsupported call is an error with its notes, a lossy one has its notes, and both replay", async (t) => {
  const script = [
    [use("all", "Edit", { file_path: "/a", old_string: "a", new_string: "b", replace_all: true })],
    [text("Then this."), use("big", "Read", { file_path: "/a", allow_large: true })],
  ];
  const host = await idleHost(t, script);
  for (const prompt of ["go", "and in a new process"]) {
    await host.converse(prompt);
    const { all, big } = lastResults(host);
    assert.match(textOf(all), /replace_all: pi replaces only/);
    assert.match(textOf(big), /^1\tresult of big\n.*allow_large: /);
    assert.deepEqual([all.is_error, big.is_error, host.calls.length, host.api.rejected], [true, undefined, 1, []]);
    await host.bridge.close();
  }
});

test("a call that became many gets one result", async (t) => {
  const tools = [{ claude: "Bash", host: "bash", args: { command: { to: "command", each: "\\w" } } }];
  const host = await idleHost(t, [[use("a", "Bash", { command: "x y" })]], {
    plugins: [{ apiVersion: 1, kind: "mapping", name: "split", host: "pi", tools }],
  });
  await host.converse("go");
  assert.equal(textOf(lastResults(host).a), "result of a\nresult of a_2");
});

test("a prompt between a call and its result is not lost, and costs no request", async (t) => {
  const host = await idleHost(t, [[use("a", "Read", { file_path: "/a" })], [use("b", "Read", { file_path: "/b" })]]);
  await host.converse("go", ({ id }) => {
    if (id === "a") host.messages.push({ role: "user", content: "also this" });
    return { content: id };
  });
  const answer = host.api.requests[1].messages.findLast(({ role }) => role === "user");
  assert.deepEqual(
    answer.content.slice(0, 2).map((block) => block.text ?? textOf(block)),
    ["1\ta", "also this"],
  );
  assert.deepEqual([textOf(lastResults(host).b), host.api.requests.length, host.api.rejected], ["1\tb", 3, []]);
});

test("a history that has changed is replayed, with another model's calls in Claude's names", async (t) => {
  const host = await idleHost(t, []);
  await host.converse("forgotten");
  const call = { type: "toolCall", id: "call_1|fc.1", name: "bash", arguments: { command: "ls", timeout: 2 } };
  host.messages.splice(
    0,
    2,
    { role: "user", content: "summary" },
    { role: "assistant", content: [call] },
    { role: "toolResult", toolCallId: call.id, content: "a.txt" },
  );
  await host.converse("go on");
  const blocks = host.api.requests[1].messages.flatMap(blocksOf);
  assert.doesNotMatch(JSON.stringify(blocks), /forgotten|No response requested/);
  assert.deepEqual(blocks.find(({ type }) => type === "tool_use").input, { command: "ls", timeout: 2000 });
  assert.deepEqual(Object.values(lastResults(host)).map(textOf), ["a.txt"]);
});

test("a call whose stream is cut, or ends at the output limit, never reaches the host", async (t) => {
  const script = [
    { blocks: [use("cut", "Bash", { command: "x" })], cut: "inside" },
    { blocks: [use("long", "Write", '{"content":"ab')], stop: "max_tokens" },
  ];
  const host = await idleHost(t, script);
  assert.equal((await host.converse("go")).reason, "stop");
  assert.deepEqual(host.calls, []);
});

test("policies judge in Claude's names, whichever name the model used; no opinion lets a call through", async (t) => {
  const plugins = policy(({ tool_name, input }) => {
    if (tool_name !== "Bash") return undefined;
    return {
      rm: { behavior: "deny", message: "No rm." },
      ls: { behavior: "allow", updatedInput: { command: "dir" } },
      push: { behavior: "ask" },
      tag: { behavior: "ask" },
    }[input.command];
  });
  const bash = ["Bash", "mcp__pi__bash", "bash"].flatMap((name, index) =>
    ["rm", "ls", "push", "tag"].map((command) => use(command + index, name, { command })),
  );
  const host = await idleHost(t, [[...bash, use("read", "Read", { file_path: "/a" })]], {
    plugins,
    ask: ({ input }) => input.command === "tag",
  });
  await host.converse("go");
  assert.deepEqual(
    host.calls.map((call) => call.arguments.command ?? call.name),
    ["dir", "tag", "dir", "tag", "dir", "tag", "read"],
  );
  for (const id of ["rm0", "rm1", "rm2"])
    assert.deepEqual([textOf(lastResults(host)[id]), lastResults(host)[id].is_error], ["No rm.", true]);
  assert.match(textOf(lastResults(host).push1), /not approved/);
});

test("the servers of a named MCP config run in the CLI, under the policies; a project's own do not load", async (t) => {
  const server = { mcpServers: { mine: { command: process.execPath, args: [join(E2E, "support/echo-server.mjs")] } } };
  const script = [[use("a", "mcp__mine__echo", { words: "hello" }), use("b", "mcp__mine__echo", { words: "secret" })]];
  const plugins = policy(({ input }) => (input.words === "secret" ? { behavior: "deny", message: "No." } : undefined));
  const named = await idleHost(t, script, { mcpConfig: join(scratch({ "mcp.json": server }), "mcp.json"), plugins });
  await named.converse("go");
  assert.deepEqual(
    [textOf(lastResults(named).a), textOf(lastResults(named).b), named.calls],
    ["echo: hello", "No.", []],
  );
  const unnamed = await idleHost(t, script, { files: { ".mcp.json": server } });
  await unnamed.converse("go");
  assert.match(textOf(lastResults(unnamed).a), /No such tool/);
});

test("a CLI that is not logged in, and an API error, end the turn with their reasons", async (t) => {
  const out = await idleHost(t, [], { env: { ANTHROPIC_API_KEY: undefined } });
  assert.match((await out.converse("go")).message, /not logged in/);
  const failing = await idleHost(t, Array(20).fill({ status: 400, message: "scripted fault" }));
  assert.match((await failing.converse("go")).message, /scripted fault/);
});

test("an abort ends the stream, and the CLI leaves no trace of a running session", async (t) => {
  const host = await idleHost(t, [{ blocks: [text("slow")], pauseMs: 60_000 }]);
  const controller = new AbortController();
  const turn = host.converse("go", undefined, { signal: controller.signal });
  while (host.api.requests.length === 0) await sleep(50);
  controller.abort();
  assert.equal((await turn).reason, "aborted");
  const sessions = join(host.env.CLAUDE_CONFIG_DIR, "sessions");
  assert.deepEqual(existsSync(sessions) ? readdirSync(sessions) : [], []);
});

test("thinking that was cut short does not replay, and another model's whole thinking does", async (t) => {
  const host = await idleHost(t, []);
  const answer = (thinking, stopReason) => ({
    role: "assistant",
    content: [{ type: "thinking", thinking }],
    stopReason,
  });
  host.messages.push({ role: "user", content: "one" }, answer("A whole thought.", "stop"));
  for (const reason of ["aborted", "error", "length"])
    host.messages.push({ role: "user", content: "two" }, answer("Half a tho", reason));
  await host.converse("three");
  const said = host.api.requests[0].messages.filter(({ role }) => role === "assistant");
  assert.deepEqual([said.map(textOf), host.api.rejected], [["A whole thought."], []]);
});

test("a long description arrives whole, a long name is shortened, and a tool that is left out is told", async (t) => {
  const [long, alsoLong] = ["a", "b"].map((end) => "n".repeat(200) + end);
  const description = "Words. ".repeat(2000) + "The end.";
  const tools = [
    { name: "wordy", description },
    { name: long },
    { name: alsoLong },
    { name: "odd", parameters: { properties: { "a b$": { type: "string" } } } },
  ];
  const notices = [];
  const script = [];
  const host = await idleHost(t, script, { onNotice: ({ message }) => notices.push(message) });
  await host.converse("one", undefined, { tools });
  const offered = host.api.requests[0].tools;
  assert.equal(offered.find(({ name }) => name === "mcp__pi__wordy").description, description);
  const shortened = offered.find((tool) => tool.description.includes(alsoLong));
  script[1] = [use("short", shortened.name, {}), use("whole", long, {})];
  await host.converse("two", undefined, { tools });
  assert.deepEqual([offered.length, ...host.calls.map(({ name }) => name)], [3, alsoLong]);
  assert.equal(textOf(lastResults(host).short), "result of short");
  // The CLI knows no name this long, so the host must not run that call.
  assert.match(textOf(lastResults(host).whole), /No such tool/);
  assert.deepEqual(notices, ["The Claude Code CLI does not offer the tool odd to the model. Check its schema."]);
});

test("a command with no time limit gets 120 seconds, as the model is told", async (t) => {
  const timeouts = [undefined, 0, 5000];
  const host = await idleHost(t, [timeouts.map((timeout) => use(`t${timeout}`, "Bash", { command: "x", timeout }))]);
  await host.converse("go");
  assert.deepEqual(
    host.calls.map((call) => call.arguments.timeout),
    [120, 120, 5],
  );
  const { description } = host.api.requests[0].tools.find(({ name }) => name === "Bash");
  assert.match(description, /no timeout gets one of 120000 milliseconds/);
  assert.doesNotMatch(description, /no time limit/);
});

test("a policy sees the path, whichever name and whichever side's arguments the model used", async (t) => {
  const calls = ["Read", "read"].flatMap((name) =>
    ["file_path", "path"].map((key) => use(name + key, name, { [key]: "/s" })),
  );
  const plugins = policy(({ tool_name, input }) =>
    tool_name === "Read" && input.file_path === "/s" ? { behavior: "deny", message: "No." } : undefined,
  );
  const host = await idleHost(t, [calls], { plugins });
  await host.converse("go");
  assert.deepEqual([host.calls, Object.values(lastResults(host)).map(textOf)], [[], ["No.", "No.", "No.", "No."]]);
});

test("a result is read by the call that ran, in a replay too, whatever is switched on by then", async (t) => {
  const plugins = policy(({ tool_name, input }) =>
    tool_name === "Read" ? { behavior: "allow", updatedInput: { ...input, offset: 7 } } : undefined,
  );
  const script = [[use("read", "Read", { file_path: "/a" }), use("glob", "Glob", { pattern: "*", path: "src" })]];
  const host = await idleHost(t, script, { plugins });
  await host.converse("go", () => ({ content: "x" }));
  await host.converse("with no tools", undefined, { tools: [] });
  for (const request of host.api.requests.slice(1))
    assert.deepEqual(Object.values(resultsIn(request)).map(textOf), ["7\tx", "src/x"]);
  assert.deepEqual(host.messages[2].content, "x");
});
