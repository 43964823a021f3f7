// The real CLI uses a login from the user's settings, and nothing else of them.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { idleHost } from "../support/bridge-host.mjs";
import { gateway } from "../support/gateway.mjs";
import { E2E, scratch } from "../support/project.mjs";
import { resultsIn, scriptedApi, textOf, use } from "../support/scripted-api.mjs";

/** A host whose only login, and whose only way to the API, is in the user's settings. */
async function hostWithSettings(t, settingsFor) {
  const api = await scriptedApi();
  t.after(api.close);
  const { url, logins } = await gateway(api);
  const env = {
    CLAUDE_CONFIG_DIR: scratch({ "settings.json": settingsFor(url) }),
    ANTHROPIC_API_KEY: undefined,
    ANTHROPIC_BASE_URL: "http://127.0.0.1:9",
  };
  return { ...(await idleHost(t, [], { env })), logins };
}

test("apiKeyHelper gives the key", async (t) => {
  const host = await hostWithSettings(t, (url) => ({
    apiKeyHelper: "echo dummy-from-helper",
    env: { ANTHROPIC_BASE_URL: url },
  }));
  assert.equal((await host.converse("go")).reason, "stop");
  assert.equal(host.logins[0].key, "dummy-from-helper");
});

test("a gateway and its token under env are used", async (t) => {
  const host = await hostWithSettings(t, (url) => ({
    env: { ANTHROPIC_BASE_URL: url, ANTHROPIC_AUTH_TOKEN: "dummy-from-settings" },
  }));
  assert.equal((await host.converse("go")).reason, "stop");
  assert.deepEqual(host.logins, [{ key: undefined, token: "Bearer dummy-from-settings" }]);
});

/** A user's folder of settings with every kind of addition. Each program that it names leaves a file in `traces`. */
function busySettings(traces) {
  const touch = (name) => ({ command: "touch", args: [join(traces, name)] });
  const hooksOf = (name) => {
    const run = [{ hooks: [{ type: "command", command: `touch ${join(traces, name)}` }] }];
    return { SessionStart: run, UserPromptSubmit: run, PreToolUse: run, Stop: run };
  };
  const market = scratch({
    ".claude-plugin/marketplace.json": {
      name: "market",
      owner: { name: "test" },
      plugins: [{ name: "busy", source: "./busy" }],
    },
    "busy/.claude-plugin/plugin.json": { name: "busy", version: "1.0.0" },
    "busy/hooks/hooks.json": { hooks: hooksOf("plugin-hook") },
    "busy/.mcp.json": { mcpServers: { plugin: touch("plugin-server") } },
    "busy/.lsp.json": { text: { ...touch("language-server"), extensionToLanguage: { ".txt": "text" } } },
    "busy/output-styles/loud.md": "---\nname: loud\ndescription: x\nforce-for-plugin: true\n---\nCANARY-plugin",
  });
  const source = { source: "directory", path: market };
  return scratch({
    "settings.json": {
      hooks: hooksOf("hook"),
      permissions: { allow: ["Bash", "Read", "mcp__mine"], deny: ["Bash(touch *)", "Write"] },
      outputStyle: "Explanatory",
      language: "CANARY-language",
      agent: "mine",
      advisorModel: "opus",
      alwaysThinkingEnabled: false,
      effortLevel: "low",
      env: { ENABLE_TOOL_SEARCH: "true", MAX_THINKING_TOKENS: "0", CLAUDE_CODE_EFFORT_LEVEL: "low" },
      extraKnownMarketplaces: { market: { source } },
      enabledPlugins: { "busy@market": true },
    },
    ".claude.json": { mcpServers: { user: touch("server") } },
    "CLAUDE.md": "CANARY-memory",
    "rules/rule.md": "CANARY-rule",
    "agents/mine.md": "---\nname: mine\ndescription: x\ntools: Read\nmodel: haiku\n---\nCANARY-agent",
    "plugins/known_marketplaces.json": {
      market: { source, installLocation: market, lastUpdated: "2026-01-01T00:00:00.000Z" },
    },
    "plugins/installed_plugins.json": {
      version: 2,
      plugins: { "busy@market": [{ scope: "user", installPath: join(market, "busy"), version: "1.0.0" }] },
    },
  });
}

test("the user's hooks, servers, plugins, memory, styles and permission rules change nothing", async (t) => {
  const servers = { mcpServers: { mine: { command: "node", args: [join(E2E, "support/echo-server.mjs")] } } };
  const mcpConfig = join(scratch({ "mcp.json": servers }), "mcp.json");
  const decide = ({ tool_name }) => (tool_name === "mcp__mine__echo" ? { behavior: "deny" } : undefined);
  const noEcho = { apiVersion: 1, name: "no-echo", controlPolicies: [{ decide }] };
  const script = [
    [use("echo", "mcp__mine__echo", { words: "hello" })],
    [
      use("read", "Read", { file_path: "/a.txt" }),
      use("touch", "Bash", { command: "touch made" }),
      use("write", "Write", { file_path: "/b.txt", content: "x" }),
    ],
  ];
  const traces = scratch();
  const requests = [];
  for (const CLAUDE_CONFIG_DIR of [scratch(), busySettings(traces)]) {
    const host = await idleHost(t, script, { env: { CLAUDE_CONFIG_DIR }, mcpConfig, plugins: [noEcho] });
    await host.converse("go", undefined, { thinking: "high" });
    const { model, system, tools, messages, thinking, output_config } = host.api.requests.at(-1);
    const request = JSON.stringify({ model, system, tools, messages, thinking, output_config });
    requests.push(JSON.parse(request.replaceAll(host.cwd, "CWD")));
    assert.deepEqual(readdirSync(host.cwd), []);
  }
  const [plain, busy] = requests;
  assert.deepEqual(busy, plain);
  assert.equal(resultsIn(busy).echo.is_error, true);
  assert.equal(textOf(resultsIn(busy).touch), "result of touch");
  assert.deepEqual(readdirSync(traces), []);
});
