// The extension in real pi, on the calls that the bridge never sees.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { piWithAnotherProvider } from "../support/agents/pi.mjs";
import { jsonLines, scratch, toolpact } from "../support/project.mjs";
import { resultsIn, scriptedApi, textOf, use } from "../support/scripted-api.mjs";

const rules = [
  { id: "denied", decision: "deny", command: "touch denied", message: "Not that file." },
  { id: "asked", decision: "ask", command: "tee *" },
];

function settings() {
  const folder = scratch({ "policy.json": { apiVersion: 1, kind: "policy", name: "p", rules } });
  return { TOOLPACT_POLICY: join(folder, "policy.json"), TOOLPACT_LOG: join(folder, "hooks.jsonl") };
}

test("pi 1.10.0's codemode can't run a denied command", async () => {
  const [cwd, env] = [scratch(), settings()];
  const code = `await tools.bash({ command: "touch before" });
    await tools.bash({ command: ["touch", "denied"].join(" ") });`;
  const api = await scriptedApi([[use("script", "codemode", { code })]]);
  await piWithAnotherProvider("1.10.0", ["--tools", "+codemode", "-p", "go"], { api, cwd, env });
  assert.deepEqual(readdirSync(cwd), ["before"]);
  assert.match(textOf(resultsIn(api.requests[1]).script), /Not that file\./);
  const pairs = toolpact(["pairs", "--json", env.TOOLPACT_LOG]).json;
  assert.deepEqual(
    pairs.map(({ tool_name, tool_use_id, decision }) => [tool_name, tool_use_id, decision?.rule]),
    [
      ["codemode", "script", undefined],
      ["bash", "script/1", undefined],
      ["bash", "script/2", "denied"],
    ],
  );
});

test("under another provider, pi 0.73.1 asks once for a command that is approved for the session", async () => {
  const cwd = scratch();
  const commands = ["echo x | tee -a yes", "echo x | tee -a yes", "echo x | tee -a no"];
  const api = await scriptedApi([commands.map((command, index) => use(`call${index}`, "bash", { command }))]);
  const asked = [];
  const onLine = ({ type, id, title, options }, stdin) => {
    if (type === "agent_end") stdin.end();
    if (type !== "extension_ui_request") return;
    asked.push(title.split("\n\n")[1].trim());
    const value = title.includes("-a yes") ? "Yes, for this session" : options[0];
    stdin.write(jsonLines([{ type: "extension_ui_response", id, value }]));
  };
  const input = jsonLines([{ type: "prompt", message: "go" }]);
  await piWithAnotherProvider("0.73.1", ["--mode", "rpc"], { api, cwd, env: settings(), input, onLine });
  assert.deepEqual(asked, commands.slice(1));
  assert.deepEqual([readdirSync(cwd), readFileSync(join(cwd, "yes"), "utf8")], [["yes"], "x\nx\n"]);
});

for (const version of ["0.73.1", "1.10.0"]) {
  test(`pi ${version} warns of settings that hold no rules`, async () => {
    const cwd = scratch({ "settings.json": { hooks: {} } });
    const api = await scriptedApi([]);
    const env = { TOOLPACT_POLICY: "settings.json" };
    const { stderr } = await piWithAnotherProvider(version, ["-p", "go"], { api, cwd, env });
    assert.match(stderr, /toolpact: settings\.json: it has no permissions/);
  });
}
