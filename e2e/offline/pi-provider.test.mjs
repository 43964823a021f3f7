// What real pi learns from the real CLI: its models, its login, and its requests.
import assert from "node:assert/strict";
import { join } from "node:path";
import { describe, test } from "node:test";
import { describeCli } from "../../dist/bridge/index.js";
import { CLAUDE, environment, pi, PI } from "../support/programs.mjs";
import { jsonLines, scratch } from "../support/project.mjs";
import { scriptedApi, use } from "../support/scripted-api.mjs";

const withHelper = () => ({
  ANTHROPIC_API_KEY: undefined,
  CLAUDE_CONFIG_DIR: scratch({ "settings.json": { apiKeyHelper: "echo dummy-from-helper" } }),
});

async function apiFor(t, script) {
  const api = await scriptedApi(script);
  t.after(api.close);
  return api;
}

test("the CLI gives its models and their windows, and no model is asked", async (t) => {
  const api = await apiFor(t);
  const env = environment(api, { ANTHROPIC_CUSTOM_MODEL_OPTION: "claude-sonnet-4-5" });
  const { version, models } = await describeCli({ cwd: scratch(), env });
  const windows = Object.fromEntries(models.map(({ id, contextWindow }) => [id, contextWindow]));
  assert.deepEqual([version, windows.sonnet, windows["claude-sonnet-4-5"]], ["2.1.358", 1_000_000, 200_000]);
  assert.deepEqual(api.requests, []);
});

for (const [kind, source, more] of [
  ["api-key", "ANTHROPIC_API_KEY", {}],
  ["api-key", "apiKeyHelper", withHelper()],
  ["token", "ANTHROPIC_AUTH_TOKEN", { ANTHROPIC_API_KEY: undefined, ANTHROPIC_AUTH_TOKEN: "dummy" }],
  ["none", undefined, { ANTHROPIC_API_KEY: undefined }],
]) {
  test(`the login is ${kind}, with ${source ?? "nothing set"}`, async () => {
    const { login } = await describeCli({ cwd: scratch(), env: environment(undefined, more) });
    assert.deepEqual([login.kind, login.source], [kind, source]);
  });
}

test("CLI 2.1.63 gives its login and its models, with no version and no windows", async () => {
  const { version, login, models } = await describeCli({
    claude: CLAUDE["2.1.63"],
    cwd: scratch(),
    env: environment(),
  });
  assert.deepEqual([version, login.kind], [undefined, "api-key"]);
  assert.deepEqual([...new Set(models.map(({ contextWindow }) => contextWindow))], [undefined]);
});

for (const version of Object.keys(PI)) {
  describe(`pi ${version}`, () => {
    test("lists the CLI's models with their windows, or three small ones where there is no CLI", async () => {
      const list = async (more) => {
        const options = { cwd: scratch(), env: environment(undefined, more) };
        const { stdout, stderr } = await pi(version, ["--list-models", "toolpact"], options);
        return stdout + stderr;
      };
      assert.match(await list(), /toolpact +fable +1M[^]*toolpact +sonnet +1M/);
      assert.match(await list({ TOOLPACT_CLAUDE: "/nowhere/claude" }), /toolpact +sonnet +200K/);
    });

    // pi 0.73.1 has no level above xhigh.
    for (const level of version === "0.73.1" ? ["xhigh"] : ["xhigh", "max"]) {
      test(`--thinking ${level} reaches the model`, async (t) => {
        const api = await apiFor(t);
        await pi(version, ["--thinking", level, "-p", "go"], { cwd: scratch(), env: environment(api) });
        assert.equal(api.requests[0].output_config.effort, level);
      });
    }

    test("warns once of a billed ANTHROPIC_API_KEY, and not of another login", async (t) => {
      const warnings = async (more) => {
        const api = await apiFor(t, [[use("a", "Bash", { command: "true" })]]);
        const { stderr } = await pi(version, ["-p", "one", "two"], { cwd: scratch(), env: environment(api, more) });
        assert.equal(api.requests.length, 3);
        return stderr.split("billed to that key").length - 1;
      };
      assert.deepEqual([await warnings(), await warnings(withHelper())], [1, 0]);
    });

    test("another extension sees the request, and can replace it", async (t) => {
      const source = `export default (pi) => pi.on("before_provider_request", ({ payload }) =>
        ({ ...payload, systemPrompt: "Replaced for " + payload.model + " at " + payload.messages.length }));`;
      const other = join(scratch({ "other.js": source }), "other.js");
      const api = await apiFor(t);
      await pi(version, ["-e", other, "-p", "go"], { cwd: scratch(), env: environment(api) });
      assert.match(api.requests[0].system.at(-1).text, /^Replaced for sonnet at 1/);
    });

    test("/toolpact shows the version, the kind of login and the policy, and no secret", async () => {
      let shown;
      const onLine = ({ method, message }, stdin) => {
        if (method !== "notify") return;
        shown = message;
        stdin.end();
      };
      const env = environment(undefined, { ...withHelper(), TOOLPACT_POLICY: "guardrails" });
      const input = jsonLines([{ type: "prompt", message: "/toolpact" }]);
      await pi(version, ["--mode", "rpc"], { cwd: scratch(), env, input, onLine });
      assert.deepEqual(shown.split("\n"), [
        "Claude Code CLI: 2.1.358",
        "Login: an API key, billed by the token (apiKeyHelper)",
        "Policy: guardrails",
      ]);
    });
  });
}
