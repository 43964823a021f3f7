// `convert` between the real agents. OpenCode's pairs are in hosts/moved-sessions.test.mjs.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { test } from "node:test";
import { stripVTControlCharacters } from "node:util";
import { checkMove, checkPrompts, machineWith, moveSession, PROMPT } from "../support/moved-sessions.mjs";
import { run } from "../support/programs.mjs";
import { jsonLines } from "../support/project.mjs";
import { SESSION_AGENTS } from "../support/session-agents.mjs";
import { serveTurns } from "../support/turns.mjs";
import { put } from "../support/user-machine.mjs";

const NAMES = Object.keys(SESSION_AGENTS).filter((name) => name !== "opencode");

for (const source of NAMES) checkPrompts(source);
for (const source of NAMES) for (const target of NAMES) checkMove(source, target);

/** Runs a command in a pseudo-terminal until it shows these words, or gives up. Gives all that it drew. */
async function screenOf(command, words, options) {
  const terminal = spawn("script", ["-qec", `stty cols 120 rows 40; exec ${command}`, "/dev/null"], options);
  const giveUp = setTimeout(() => terminal.kill(), 30_000);
  let drawn = "";
  // The cursor is moved over spaces, so they are never drawn.
  const screen = () => stripVTControlCharacters(drawn).replaceAll(" ", "");
  terminal.stdout.setEncoding("utf8").on("data", (text) => {
    drawn += text;
    if (screen().includes(words)) terminal.kill();
  });
  await once(terminal, "close");
  clearTimeout(giveUp);
  return screen();
}

test("Claude Code's picker lists a moved session by its first prompt", async () => {
  const machine = machineWith("claude-code");
  await moveSession("codex", "claude-code", machine);
  put(join(machine.home, ".claude.json"), {
    hasCompletedOnboarding: true,
    customApiKeyResponses: { approved: ["dummy"] },
    projects: { [machine.project]: { hasTrustDialogAccepted: true } },
  });
  const api = await serveTurns("messages", []);
  const env = { ...machine.env, TERM: "xterm", ...SESSION_AGENTS["claude-code"].connect(machine.home, api.url) };
  const title = PROMPT.replaceAll(" ", "");
  const screen = await screenOf("claude --resume", title, { cwd: machine.project, env });
  api.close();
  assert.ok(screen.includes(title), screen);
});

test("Codex's list of threads has a moved session, with its folder and first prompt", async () => {
  const machine = machineWith("codex");
  const api = await serveTurns("responses", []);
  const env = { ...machine.env, ...SESSION_AGENTS.codex.connect(machine.home, api.url) };
  const { id } = await moveSession("claude-code", "codex", machine);
  const input = jsonLines([
    { id: 1, method: "initialize", params: { clientInfo: { name: "test", version: "1" } } },
    { id: 2, method: "thread/list", params: { cwd: machine.project } },
  ]);
  let answer;
  function onLine(line, stdin) {
    if (line.id !== 2) return;
    answer = line;
    stdin.end();
  }
  await run(machine.program, ["app-server"], { cwd: machine.project, env, input, onLine });
  api.close();
  assert.deepEqual(
    answer.result.data.map(({ id, cwd, preview }) => ({ id, cwd, preview })),
    [{ id, cwd: machine.project, preview: PROMPT }],
  );
});
