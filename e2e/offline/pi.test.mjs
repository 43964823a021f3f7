// Real pi, the extension and the real CLI.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, readlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { PNG } from "../support/bridge-host.mjs";
import { environment, pi, PI } from "../support/programs.mjs";
import { E2E, parseLines, ROOT, scratch } from "../support/project.mjs";
import { blocksOf, resultsIn, scriptedApi, text, textOf, use } from "../support/scripted-api.mjs";

const TOOLS = ["--tools", "read,write,edit,bash,grep,find,shout", "-e", join(E2E, "support/custom-tool.js")];

/** The processes whose working folder this is. */
const processesIn = (folder) =>
  readdirSync("/proc").filter((pid) => {
    try {
      return /^\d+$/.test(pid) && readlinkSync(`/proc/${pid}/cwd`) === folder;
    } catch {
      return false;
    }
  });

for (const version of Object.keys(PI)) {
  describe(`pi ${version}`, () => {
    test("a task with every tool runs each call once, and --continue replays it in Claude's names", async () => {
      const cwd = scratch({ "a.txt": "alpha\n", "src/b.ts": "const port = 1;\n" });
      const calls = [
        [
          use("read", "Read", { file_path: join(cwd, "a.txt") }),
          use("count", "Bash", { command: "echo ran >> log; echo counted", timeout: 5000 }),
          use("missing", "Read", { file_path: join(cwd, "none") }),
        ],
        [
          use("write", "Write", { file_path: join(cwd, "c.txt"), content: "gamma\n" }),
          use("edit", "Edit", { file_path: join(cwd, "src/b.ts"), old_string: "1", new_string: "2" }),
        ],
        [
          use("grep", "Grep", { pattern: "PORT", "-i": true, output_mode: "content" }),
          use("files", "Grep", { pattern: "gamma" }),
          use("glob", "Glob", { pattern: "**/*.ts" }),
          use("shout", "mcp__pi__shout", { words: "hi" }),
          use("again", "shout", { words: "ho" }),
        ],
      ];
      const api = await scriptedApi([...calls, [text("All done.")], [text("Still here.")]]);
      const env = environment(api);
      const first = await pi(version, [...TOOLS, "--mode", "json", "-p", "do it"], { cwd, env });
      assert.equal(first.status, 0, first.stderr);
      const ran = parseLines(first.stdout).filter(({ type }) => type === "tool_execution_start");
      assert.deepEqual(
        ran.map(({ toolName }) => toolName),
        ["read", "bash", "read", "write", "edit", "grep", "bash", "find", "shout", "shout"],
      );
      assert.equal(readFileSync(join(cwd, "log"), "utf8"), "ran\n");
      assert.equal(api.requests.length, 4);
      assert.match(api.requests[0].system.at(-1).text, /\bpi\b/);
      assert.deepEqual(
        [processesIn(cwd), readdirSync(env.TMPDIR).filter((name) => name.startsWith("toolpact"))],
        [[], []],
      );

      const second = await pi(version, [...TOOLS, "--continue", "-p", "and now?"], { cwd, env });
      assert.deepEqual(
        [second.status, second.stdout.trim(), api.requests.length, api.rejected],
        [0, "Still here.", 5, []],
      );
      for (const request of api.requests.slice(3)) {
        const results = resultsIn(request);
        const expected = {
          read: /^1\talpha/,
          count: /counted/,
          missing: /ENOENT/,
          write: /c\.txt/,
          edit: /b\.ts/,
          grep: /port = 2/,
          files: /c\.txt/,
          glob: /src\/b\.ts/,
          shout: /^HI/,
          again: /^HO/,
        };
        for (const [id, pattern] of Object.entries(expected)) assert.match(textOf(results[id]), pattern);
        assert.deepEqual(
          Object.keys(results).filter((id) => results[id].is_error),
          ["missing"],
        );
      }
      const replayed = api.requests[4].messages.flatMap(blocksOf).filter(({ type }) => type === "tool_use");
      assert.deepEqual(
        replayed.map(({ id, name, input }) => use(id, name, input)),
        calls.flat(),
      );
    });

    test("text and thinking stream, and the level, an image and the usage pass", async () => {
      const cwd = scratch();
      writeFileSync(join(cwd, "dot.png"), Buffer.from(PNG, "base64"));
      const api = await scriptedApi([
        [{ type: "thinking", thinking: "A dot.", signature: "c2ln" }, text("It is a dot.")],
      ]);
      const { stdout } = await pi(version, ["--thinking", "high", "--mode", "json", "-p", "@dot.png", "what is it?"], {
        cwd,
        env: environment(api),
      });
      const events = parseLines(stdout);
      const deltas = events
        .filter(({ type }) => type === "message_update")
        .flatMap((event) => event.assistantMessageEvent.delta ?? []);
      assert.deepEqual(deltas, ["A dot.", "It is ", "a dot."]);
      const { content, usage } = events.findLast(({ type }) => type === "message_end").message;
      assert.equal(content[0].thinkingSignature, "c2ln");
      assert.deepEqual([usage.input, usage.cacheRead, usage.output], [100, 7, 20]);
      assert.equal(api.requests[0].output_config.effort, "high");
      assert.ok(api.requests[0].messages.flatMap(blocksOf).some(({ type }) => type === "image"));
    });

    test("it installs as a pi package, and a missing CLI is an error that ends pi -p", async () => {
      const [cwd, api] = [scratch(), await scriptedApi()];
      const options = { cwd, env: environment(api), extension: null };
      assert.equal((await pi(version, ["install", ROOT], options)).status, 0);
      const args = ["--provider", "toolpact", "--model", "haiku", "-p", "go"];
      assert.equal((await pi(version, args, options)).stdout.trim(), "done");
      assert.match(api.requests[0].model, /haiku/);
      const missing = await pi(version, args, {
        ...options,
        env: { ...options.env, TOOLPACT_CLAUDE: "/nowhere/claude" },
      });
      assert.equal(missing.status, 1);
      assert.match(missing.stderr, /could not be started: it was not found/);
    });
  });
}
