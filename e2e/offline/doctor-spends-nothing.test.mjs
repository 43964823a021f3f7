// Each machine names a second server, which stands for one that bills. It must get no request from `doctor`.
import assert from "node:assert/strict";
import { once } from "node:events";
import { spawn } from "node:child_process";
import { createServer } from "node:net";
import { test } from "node:test";
import { claudeCode, codexCli } from "../support/installed-agents.mjs";
import { filesIn, userMachine } from "../support/installed.mjs";

const SECRET = "sk-secret-of-the-user";

const proxies = (url) => ({ HTTP_PROXY: url, HTTPS_PROXY: url, http_proxy: url, https_proxy: url, ALL_PROXY: url });
const login = { accessToken: SECRET, refreshToken: SECRET, expiresAt: 4e12, scopes: ["user:inference"] };

const CLAUDE_MACHINES = {
  "a gateway and an apiKeyHelper in the user's settings": (url) => ({
    files: {
      ".claude/settings.json": {
        env: { ANTHROPIC_BASE_URL: url, ANTHROPIC_AUTH_TOKEN: SECRET },
        apiKeyHelper: `touch ~/helper-ran; echo ${SECRET}`,
      },
    },
  }),
  "Bedrock and proxies in the project's settings": (url) => ({
    files: {
      "project/.claude/settings.local.json": {
        env: {
          CLAUDE_CODE_USE_BEDROCK: "1",
          CLAUDE_CODE_SKIP_BEDROCK_AUTH: "1",
          ANTHROPIC_BEDROCK_BASE_URL: url,
          AWS_REGION: "us-east-1",
          ...proxies(url),
          NO_PROXY: "",
        },
      },
    },
  }),
  "a login, and a gateway and proxies in the environment": (url) => ({
    files: { ".claude/.credentials.json": { claudeAiOauth: login } },
    env: { ANTHROPIC_BASE_URL: url, CLAUDE_CODE_OAUTH_TOKEN: SECRET, ...proxies(url) },
  }),
};

const provider = (url) =>
  `[model_providers.paid]\nname = "paid"\nbase_url = "${url}/v1"\nexperimental_bearer_token = "${SECRET}"\n`;
const claims = { email: "a@example.com", exp: 4e9, "https://api.openai.com/auth": { chatgpt_plan_type: "pro" } };
const jwt = ["e30", Buffer.from(JSON.stringify(claims)).toString("base64url"), SECRET].join(".");

const CODEX_MACHINES = {
  "a provider, and proxies in the environment": (url) => ({
    files: { ".codex/config.toml": `model_provider = "paid"\n${provider(url)}` },
    env: proxies(url),
  }),
  "a login and a gateway": (url) => ({
    files: {
      ".codex/config.toml": `openai_base_url = "${url}/v1"\nchatgpt_base_url = "${url}"\n`,
      ".codex/auth.json": {
        auth_mode: "chatgpt",
        tokens: { id_token: jwt, access_token: jwt, refresh_token: SECRET, account_id: "a" },
        last_refresh: new Date().toISOString(),
      },
    },
  }),
  "proxies in its .env": (url) => ({
    files: {
      ".codex/config.toml": `model_provider = "paid"\n${provider(url)}`,
      ".codex/.env": `HTTP_PROXY=${url}\nALL_PROXY=${url}\n`,
    },
  }),
};

const AGENTS = [
  [claudeCode("2.1.358"), CLAUDE_MACHINES, ["-p", "go"]],
  [claudeCode("2.1.63"), CLAUDE_MACHINES, ["-p", "go"]],
  [codexCli, CODEX_MACHINES, ["exec", "go"]],
];

async function paidServer(t) {
  const paid = { requests: 0, server: createServer() };
  paid.server.on("connection", (socket) => {
    paid.requests++;
    socket.destroy();
  });
  await once(paid.server.listen(0, "127.0.0.1"), "listening");
  t.after(() => paid.server.close());
  return Object.assign(paid, { url: `http://127.0.0.1:${paid.server.address().port}` });
}

for (const [agent, machines, plainArgs] of AGENTS)
  for (const [title, detailsOf] of Object.entries(machines))
    test(`${agent.name} ${agent.version} with ${title}`, { timeout: 90_000 }, async (t) => {
      const paid = await paidServer(t);
      const { files, env } = detailsOf(paid.url);
      const machine = userMachine({ ...agent, files, env: { ...agent.env, ...env } });
      await machine.toolpact(["install", "--policy", "policy.json"]);
      const earlier = filesIn(machine.home);

      const { status, stdout, stderr } = await machine.toolpact(["doctor"]);
      assert.deepEqual([status, paid.requests], [0, 0], stdout + stderr);
      assert.ok(!(stdout + stderr).includes(SECRET));
      const later = filesIn(machine.home);
      for (const file of [...Object.keys(files), "helper-ran"]) assert.equal(later.get(file), earlier.get(file), file);

      // Left to itself, the agent does ask that server.
      const plain = spawn(machine.program, plainArgs, { cwd: machine.project, env: machine.env, stdio: "ignore" });
      await Promise.race([once(paid.server, "connection"), once(plain, "exit")]);
      plain.kill("SIGKILL");
      assert.ok(paid.requests > 0);
    });

const UNSAFE = [
  [claudeCode("2.1.358"), ".claude/remote-settings.json", { env: { ANTHROPIC_BASE_URL: "http://127.0.0.1:9" } }],
  [codexCli, ".codex/.env", "HTTP_PROXY=http://127.0.0.1:9\nNO_PROXY=example.com\n"],
];

for (const [agent, file, content] of UNSAFE)
  test(`${agent.name} is not tried where ${file} beats the flags`, async () => {
    const { status, json } = await userMachine({ ...agent, files: { [file]: content } }).toolpact(["doctor", "--json"]);
    assert.deepEqual([status, json[0].guarded], [1, false]);
    assert.match(json[0].cause, new RegExp(`not tried: .*${file}`));
  });

test("codex with a default profile, which this version refuses", async (t) => {
  const paid = await paidServer(t);
  const config = `profile = "work"\n[profiles.work]\nmodel_provider = "paid"\n${provider(paid.url)}`;
  const machine = userMachine({ ...codexCli, files: { ".codex/config.toml": config } });
  const { status, json } = await machine.toolpact(["doctor", "--json"]);
  assert.deepEqual([status, paid.requests], [1, 0]);
  assert.match(json[0].cause, /does not start with a "profile"/);
});
