import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { claudeCode } from "../support/installed-agents.mjs";
import { addSettings, checkInstalled, COMMON_WAYS, filesIn, put, userMachine } from "../support/installed.mjs";
import { run } from "../support/programs.mjs";
import { BIN } from "../support/project.mjs";
import { scriptedApi, use } from "../support/scripted-api.mjs";

const userSettings = ({ home }) => join(home, ".claude/settings.json");

const DISABLED_BY_USER = {
  "the user's settings have disableAllHooks": {
    apply: (machine) => addSettings(userSettings(machine), { disableAllHooks: true }),
    cause: /"disableAllHooks" in .*Neil\/\.claude\/settings\.json/,
    fix: /EDITOR.*settings\.json/,
  },
};

checkInstalled({
  ...claudeCode("2.1.358"),
  waysOff: {
    ...COMMON_WAYS,
    ...DISABLED_BY_USER,
    "the project's settings have disableAllHooks": {
      apply: ({ sub }) => put(join(sub, ".claude/settings.local.json"), { disableAllHooks: true }),
      cause: /"disableAllHooks" in .*sub\/\.claude\/settings\.local\.json/,
      fix: /EDITOR.*settings\.local\.json/,
    },
    "a variable switches hooks off": {
      env: { CLAUDE_CODE_SIMPLE: "1" },
      cause: /CLAUDE_CODE_SIMPLE/,
      fix: /^unset CLAUDE_CODE_SIMPLE$/,
    },
    "the hook is narrowed to the shell": {
      apply(machine) {
        const { hooks } = JSON.parse(readFileSync(userSettings(machine), "utf8"));
        hooks.PreToolUse[0].matcher = "Bash";
        addSettings(userSettings(machine), { hooks });
      },
      cause: /a call to Read ran/,
      fix: /toolpact install claude-code --policy/,
      mends: true,
    },
  },
});

checkInstalled({
  ...claudeCode("2.1.63"),
  waysOff: { ...DISABLED_BY_USER, "toolpact has moved": COMMON_WAYS["toolpact has moved"] },
});

test("the installed hook stops a skill's inline command that is denied, and no other", async () => {
  const machine = userMachine(claudeCode("2.1.358"));
  await machine.toolpact(["install", "--policy", "policy.json"]);
  const commands = { remove: "rm kept", make: "touch made" };
  for (const [name, command] of Object.entries(commands))
    put(join(machine.home, ".claude/skills", name, "SKILL.md"), `---\ndescription: A step\n---\n!\`${command}\`\n`);
  for (const [cwd, isKept] of [
    [machine.sub, true],
    [machine.other, false],
  ]) {
    put(join(cwd, "kept"), "");
    const api = await scriptedApi(Object.keys(commands).map((skill) => [use(skill, "Skill", { skill })]));
    const env = { ...machine.env, ANTHROPIC_BASE_URL: api.url, ANTHROPIC_API_KEY: "dummy" };
    const args = ["-p", "go", "--permission-mode", "default", "--allowedTools", "Bash,Skill"];
    await run(machine.program, args, { cwd, env }).finally(() => api.close());
    assert.deepEqual([existsSync(join(cwd, "kept")), existsSync(join(cwd, "made"))], [isKept, true]);
  }
});

/** What doctor says of a hook that was pasted into the project's settings. */
async function pasted(commandOf, settings) {
  const machine = userMachine(claudeCode("2.1.358"));
  const hooks = { PreToolUse: [{ hooks: [{ type: "command", command: commandOf(machine) }] }] };
  put(join(machine.project, ".claude/settings.json"), { hooks, ...settings });
  const { json } = await machine.toolpact(["doctor", "--json"]);
  return { ...json[0], machine };
}

const hook = ({ policy, log }) => `${process.execPath} ${BIN} hook --policy "${policy}" --log "${log}"`;

test("a hook that was pasted by hand is proved, and logs no probe", async () => {
  const { guarded, policies, machine } = await pasted(hook);
  assert.deepEqual([guarded, policies], [true, [machine.policy]]);
  assert.ok(!filesIn(machine.home).has("calls.jsonl"));
});

for (const list of ["deny", "ask"])
  test(`it is proved where Claude Code's own settings ${list} Bash`, async () => {
    const { guarded, cause } = await pasted(hook, { permissions: { [list]: ["Bash"], defaultMode: "plan" } });
    assert.equal(guarded, true, cause);
  });

test("a pasted hook whose policy is gone is not guarded", async () => {
  const { guarded, cause } = await pasted((machine) => hook({ ...machine, policy: "./gone.json" }));
  assert.equal(guarded, false);
  assert.match(cause, /gone\.json/);
});

test("another hook that stops the same calls is not taken for toolpact", async () => {
  const { guarded, cause } = await pasted(() => "! grep stopped >&2 || exit 2");
  assert.equal(guarded, false);
  assert.match(cause, /not by toolpact/);
});
