import { createSdkMcpServer, tool } from "@anthropic-ai/claude-agent-sdk";
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { z } from "zod";
import { loadPolicy } from "../../dist/index.js";
import { agentQuery } from "../support/agent-query.mjs";
import { ROOT, scratch } from "../support/project.mjs";
import { resultsIn, scriptedApi, textOf, use } from "../support/scripted-api.mjs";

function decide({ input }) {
  if (input.command === "touch crash") throw new Error("out of order");
  if (input.command === "touch before") return { behavior: "allow", updatedInput: { command: "touch after" } };
  if (input.command === "touch asked") return { behavior: "ask", message: "Sure?" };
}

test("the Claude Agent SDK judges each call, and keeps the caller's callbacks", async () => {
  const cwd = scratch({ ".env": "KEY=hunter2" });
  const calls = [
    use("read", "Read", { file_path: join(cwd, ".env") }),
    use("crash", "Bash", { command: "touch crash" }),
    use("rewrite", "Bash", { command: "touch before" }),
    use("ask", "Bash", { command: "touch asked" }),
    use("fail", "Bash", { command: "sleep 0.1; false" }),
    use("app", "mcp__app__bash", { command: "rm x" }),
    use("other", "mcp__app__bash", { command: "npm test" }),
  ];
  const api = await scriptedApi([calls]);
  const [seen, asked, ran] = [[], [], []];
  async function ownHook({ tool_use_id }) {
    seen.push(tool_use_id);
    return {};
  }
  async function canUseTool(name, updatedInput, { toolUseID, decisionReason }) {
    asked.push([toolUseID, decisionReason]);
    return { behavior: "allow", updatedInput };
  }
  const bash = tool("bash", "Runs a command", { command: z.string() }, async ({ command }) => {
    ran.push(command);
    return { content: [{ type: "text", text: "ok" }] };
  });
  const mcpServers = { app: createSdkMcpServer({ name: "app", tools: [bash] }) };
  const plugins = [
    await loadPolicy(join(ROOT, "examples/policy.json")),
    { apiVersion: 1, name: "code", controlPolicies: [{ decide }] },
  ];
  const options = { cwd, canUseTool, mcpServers, hooks: { PreToolUse: [{ hooks: [ownHook] }] } };
  const pairs = await agentQuery(api, options, { plugins, host: "pi" });

  assert.deepEqual(readdirSync(cwd).sort(), [".env", "after", "asked"]);
  assert.deepEqual(ran, ["npm test"]);
  assert.deepEqual(seen.sort(), calls.map(({ id }) => id).sort());
  assert.equal(new Map(asked).get("ask"), "Sure? (rule: code)");
  assert.ok(new Map(asked).has("other"), "an allow under a tool's short name must not skip the prompt");
  assert.match(textOf(resultsIn(api.requests.at(-1)).read), /It holds secrets/);
  assert.doesNotMatch(JSON.stringify(api.requests), /hunter2/);
  assert.deepEqual(pairs.map((pair) => [pair.tool_use_id, pair.pre.toolpact_decision?.behavior, pair.status]).sort(), [
    ["app", "deny", "in_progress"],
    ["ask", "ask", "success"],
    ["crash", "deny", "in_progress"],
    ["fail", undefined, "failure"],
    ["other", undefined, "success"],
    ["read", "deny", "in_progress"],
    ["rewrite", "allow", "success"],
  ]);
  assert.ok(pairs.find((pair) => pair.tool_use_id === "fail").duration_ms >= 100);
});

test("a call that can't be judged does not run, and the model is told why", async () => {
  const cwd = scratch({});
  const api = await scriptedApi([[use("a", "Bash", { command: "touch ran" })]]);
  const crash = () => assert.fail("out of order");
  const mapping = { host: "app", tools: [{ claude: "Other", host: "Bash" }], toHost: crash, toClaude: crash };
  const plugins = [{ apiVersion: 1, name: "broken", toolMappings: [mapping], controlPolicies: [{ decide }] }];
  await agentQuery(api, { cwd, allowedTools: ["Bash"] }, { plugins, host: "app" });

  assert.deepEqual(readdirSync(cwd), []);
  assert.match(textOf(resultsIn(api.requests.at(-1)).a), /could not be judged: out of order/);
});
