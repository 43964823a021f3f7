import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { piWithAnotherProvider } from "../support/agents/pi.mjs";
import { codex } from "../support/codex.mjs";
import { copilotCli, toolsOf } from "../support/copilot-cli.mjs";
import { documentedSettings } from "../support/documented-hooks.mjs";
import { geminiCli } from "../support/gemini-cli.mjs";
import { checkOfferedTools } from "../support/offered-tools.mjs";
import { CLAUDE, claude, environment, run } from "../support/programs.mjs";
import { ROOT, scratch } from "../support/project.mjs";
import { scriptedApi, use } from "../support/scripted-api.mjs";

const namesOf = (tools) => tools.flatMap((tool) => (tool.tools ? namesOf(tool.tools) : (tool.name ?? tool.type)));

checkOfferedTools("Claude Code", { expected: "Monitor" }, async () => {
  const api = await scriptedApi();
  // Without the search for tools, it sends the deferred ones too.
  const env = environment(api, { ENABLE_TOOL_SEARCH: "false", CLAUDE_CODE_USE_POWERSHELL_TOOL: "1" });
  await run(CLAUDE["2.1.358"], ["-p"], { cwd: scratch(), env, input: "go" });
  return namesOf(api.requests[0].tools);
});

checkOfferedTools("Codex", { host: "codex", expected: "spawn_agent" }, async () => {
  const query = { query: "agent spawn wait close send resume", limit: 30 };
  const search = { type: "tool_search_call", call_id: "search", execution: "client", arguments: query };
  const { api } = await codex([[search]], { cwd: scratch() });
  const { tools, input } = api.requests[1];
  return namesOf([...tools, ...input.filter((item) => item.tools)]);
});

checkOfferedTools("Gemini CLI", { host: "gemini-cli", expected: "replace" }, async () => {
  const { api } = await geminiCli([], { cwd: scratch() });
  return namesOf(api.requests[0].tools.flatMap((group) => group.functionDeclarations));
});

for (const [model, expected] of Object.entries({ scripted: "edit", "gpt-5.5": "apply_patch" })) {
  checkOfferedTools(`Copilot CLI with ${model}`, { host: "copilot-cli", expected }, async () => {
    const tools = toolsOf(await copilotCli([], { cwd: scratch(), model }));
    // A schema that drifts from the pack's may hide an argument that matters.
    const { hostSchemas } = JSON.parse(readFileSync(join(ROOT, "plugins/copilot-cli.json"), "utf8"));
    const withoutProse = (key, value) => (key === "description" && typeof value === "string" ? undefined : value);
    for (const { name, parameters } of tools.filter((tool) => tool.parameters && hostSchemas[tool.name]))
      assert.deepEqual(JSON.parse(JSON.stringify(parameters, withoutProse)), hostSchemas[name]);
    return namesOf(tools);
  });
}

checkOfferedTools("pi", { host: "pi", expected: "bash" }, async () => {
  const api = await scriptedApi();
  await piWithAnotherProvider("1.10.0", ["-p", "go"], { api, cwd: scratch() });
  return namesOf(api.requests[0].tools);
});

test("Claude Code: the documented settings stop a skill's inline command that is denied or asked about", async () => {
  const files = ["denied", "asked", "unruled"];
  const rules = [
    { decision: "deny", command: "touch denied" },
    { decision: "ask", command: "touch asked" },
  ];
  const skillOf = (file) => `---\ndescription: Marks\nallowed-tools: Bash\n---\n!\`touch ${file}\`\n`;
  const cwd = scratch({
    "policy.json": { apiVersion: 1, kind: "policy", name: "skills", rules },
    ...Object.fromEntries(files.map((file) => [`.claude/skills/${file}/SKILL.md`, skillOf(file)])),
  });
  const api = await scriptedApi(files.map((skill) => [use(skill, "Skill", { skill })]));
  const settings = documentedSettings("claude-code", join(scratch(), "hooks.jsonl"));
  await claude(api, cwd, ["--settings", settings, "--allowedTools", "Bash,Skill"]);
  assert.deepEqual(
    files.filter((file) => existsSync(join(cwd, file))),
    ["unruled"],
  );
  assert.match(JSON.stringify(api.requests.at(-1).messages), /Denied by the rule/);
});
