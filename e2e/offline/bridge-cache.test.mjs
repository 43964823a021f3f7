// A new CLI process must start its request as the last one did, or the API's prompt cache misses.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { idleHost } from "../support/bridge-host.mjs";
import { environment, pi } from "../support/programs.mjs";
import { scratch } from "../support/project.mjs";
import { blocksOf, resultsIn, scriptedApi, text, textOf, use } from "../support/scripted-api.mjs";

const thinking = (words) => ({ type: "thinking", thinking: words, signature: "c2ln" });

/** A request as a list of parts. A string and its one text block are the same to the API, and marks are not content. */
function partsOf({ tools, system, messages }) {
  const plain = (block) => ({
    ...block,
    ...(block.type === "tool_result" && { content: blocksOf(block) }),
    cache_control: undefined,
  });
  const blocks = messages.flatMap((message) => blocksOf(message).map((block) => [message.role, plain(block)]));
  return [...tools.map(plain), ...system.map(plain), ...blocks];
}

function assertEachExtendsTheLast(requests) {
  const parts = requests.map(partsOf);
  for (const [index, earlier] of parts.slice(0, -1).entries())
    assert.deepEqual(parts[index + 1].slice(0, earlier.length), earlier);
}

for (const model of ["sonnet", "claude-haiku-4-5"]) {
  test(`${model}: steering, in the first turn and in a later one, keeps the start of the request`, async (t) => {
    const round = (id) => [
      thinking(`before ${id}`),
      use(`${id}1`, "Write", { file_path: "/a", content: "end  \n" }),
      use(`${id}2`, "Edit", { file_path: "/a", old_string: "a", new_string: "b " }),
    ];
    const script = [round("a"), round("b"), [thinking("so"), text("One.")], round("c"), round("d")];
    const host = await idleHost(t, script, { model });
    const steer = ({ id }) => {
      if (id === "b1" || id === "d1") host.messages.push({ role: "user", content: "also this" });
      return { content: id, isError: id.endsWith("2") };
    };
    await host.converse("one", steer, { thinking: "high" });
    await host.converse("two", steer, { thinking: "high" });
    assert.deepEqual([host.api.requests.length, host.api.rejected], [6, []]);
    assertEachExtendsTheLast(host.api.requests);
  });
}

test("pi --continue keeps the start of the request, with its thinking and its rewritten results", async () => {
  const cwd = scratch({ "src/a.txt": "alpha\n" });
  const calls = [
    use("read", "Read", { file_path: join(cwd, "src/a.txt") }),
    use("grep", "Grep", { pattern: "alpha", path: join(cwd, "src") }),
    use("glob", "Glob", { pattern: "*.txt", path: "src" }),
    use("fails", "Bash", { command: `cd ${cwd} && false` }),
  ];
  const api = await scriptedApi([
    [thinking("Look."), ...calls],
    [thinking("Found."), text("It is alpha.")],
  ]);
  const options = { cwd, env: environment(api) };
  const args = ["--thinking", "high", "--tools", "read,bash,grep,find", "-p"];
  await pi("1.10.0", [...args, "one"], options);
  await pi("1.10.0", ["--continue", ...args, "two"], options);
  assert.equal(api.requests.length, 3);
  assertEachExtendsTheLast(api.requests);
  assert.equal(textOf(resultsIn(api.requests[2]).read), "1\talpha\n2\t");
});

test("the CLI's note on the machine can be had back", async (t) => {
  for (const [value, isThere] of [
    [{}, false],
    [{ CLAUDE_CODE_DISABLE_ENVIRONMENT_INFO: "0" }, true],
  ]) {
    const host = await idleHost(t, [], { env: value });
    await host.converse("go");
    assert.equal(JSON.stringify(host.api.requests[0].messages).includes(host.cwd), isThere);
  }
});

test("CLI 2.1.63 takes the same file, but shows the model the line that closes it", async (t) => {
  const host = await idleHost(t, [[use("a", "Bash", { command: "x" })]], { version: "2.1.63" });
  const end = await host.converse("one", () => host.bridge.close().then(() => ({ content: "ran" })));
  assert.deepEqual([end.reason, host.api.rejected], ["stop", []]);
  const blocks = host.api.requests[1].messages.flatMap(blocksOf).slice(-4);
  assert.deepEqual(
    blocks.map((block) => block.text ?? block.name ?? textOf(block)),
    ["one", "No answer.", "Bash", "ran"],
  );
});
