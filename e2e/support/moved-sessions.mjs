// The check that a session which one real agent recorded goes on in another.
import assert from "node:assert/strict";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { MODEL_APIS } from "../../dist/setup/scripted-apis/index.js";
import { run } from "./programs.mjs";
import { E2E } from "./project.mjs";
import { blocksOf, pairingFault } from "./scripted-api.mjs";
import { SENT_CALLS } from "./sent-calls.mjs";
import { SESSION_AGENTS } from "./session-agents.mjs";
import { serveTurns } from "./turns.mjs";
import { put, userMachine } from "./user-machine.mjs";

export const PROMPT = "Paint the fence, please.";
const ANSWER = "The fence is painted.";

const FILES = {
  "fence.txt": "colour=grey\n",
  "shed.txt": "brush in the bucket\n",
  "left.txt": "tulips\n",
  "right.txt": "roses\n",
};

/** The model's turns. A call's input must keep the words in `says`, and its result those in `shows`. */
const turnsIn = (project) => [
  [{ kind: "read", args: [join(project, "fence.txt")], says: ["fence.txt"], shows: "colour=grey" }],
  [
    {
      kind: "edit",
      args: [join(project, "fence.txt"), "colour=grey", "colour=teal"],
      says: ["fence.txt", "colour=grey", "colour=teal"],
    },
  ],
  [{ kind: "search", args: ["brush"], says: ["brush"], shows: "in the bucket" }],
  [{ kind: "shell", args: ["cat ladder.txt"], says: ["cat ladder.txt"], shows: "No such file", fails: true }],
  [
    { kind: "read", args: [join(project, "left.txt")], says: ["left.txt"], shows: "tulips" },
    { kind: "shell", args: ["sort right.txt"], says: ["sort right.txt"], shows: "roses" },
  ],
];

const BY_SHELL = { read: (file) => `cat "${file}"`, search: (pattern) => `rg ${pattern} .` };

/** The name and input with which an agent does a piece of work. */
const callOf = ({ tools }, { kind, args }) => tools[kind]?.(...args) ?? tools.shell(BY_SHELL[kind](...args));

/** A machine with this one agent, and the project's files. */
export function machineWith(name) {
  const machine = userMachine(SESSION_AGENTS[name]);
  symlinkSync(join(E2E, ".tools/bin/rg"), join(machine.root, "bin/rg"));
  for (const [file, text] of Object.entries(FILES)) put(join(machine.project, file), text);
  return machine;
}

/**
 * Runs a command line as a user would type it, except that the agent answers one prompt and opens no screen.
 * The model makes the calls in `turns`, and then answers. Gives the requests.
 */
async function converse(agent, machine, { line, cwd, prompt, turns }) {
  const { call, text } = MODEL_APIS[agent.api];
  const script = turns.map((steps) =>
    steps.map((step) => {
      const [name, input] = callOf(agent, step);
      return call(`call_${crypto.randomUUID().slice(0, 8)}`, { name, input });
    }),
  );
  const api = await serveTurns(agent.api, [...script, [text(ANSWER)]]);
  const headless = `${agent.program}() {
    if [ "$1" = import ]; then command ${agent.program} "$@"; return; fi
    echo "${prompt}" | command ${agent.program} ${agent.headless} "$@"
  }`;
  const env = { ...machine.env, ...agent.connect(machine.home, api.url) };
  const { status, stdout, stderr } = await run("/bin/bash", ["--norc", "-c", `${headless}\n${line}`], { cwd, env });
  api.close();
  assert.deepEqual([status, api.requests.length], [0, turns.length + 1], `${line}\n${stdout}${stderr}`);
  return api.requests;
}

async function record(name) {
  const agent = SESSION_AGENTS[name];
  const machine = machineWith(name);
  const turns = turnsIn(machine.project);
  const requests = await converse(agent, machine, { line: agent.program, cwd: machine.project, prompt: PROMPT, turns });
  assert.equal(readFileSync(join(machine.project, "fence.txt"), "utf8"), "colour=teal\n");
  return { file: await agent.sessionFile(machine), steps: turns.flat(), sent: SENT_CALLS[agent.api](requests.at(-1)) };
}

const recordings = {};

/** An agent's session, which is recorded once: its `file`, its `steps`, and the calls that the agent `sent` at the end. */
export const recordingOf = (name) => (recordings[name] ??= record(name));

/** Converts an agent's session on a machine that has the target. Gives what `convert --json` says. */
export async function moveSession(source, target, machine) {
  const { file } = await recordingOf(source);
  const before = readFileSync(file, "utf8");
  const words = ["convert", file, "--to", target, "--cwd", machine.project, "--json"];
  const { status, stderr, json } = await machine.toolpact(words);
  assert.equal(status, 0, stderr);
  assert.equal(readFileSync(file, "utf8"), before);
  return json[0];
}

/** Adds the test that `target` resumes the session of `source`. */
export function checkMove(source, target) {
  test(`a session of ${source} goes on in ${target}`, async () => {
    const [from, to] = [SESSION_AGENTS[source], SESSION_AGENTS[target]];
    const { steps, sent } = await recordingOf(source);
    const machine = machineWith(target);
    // The settings are in place before the move, as a user's are.
    to.connect(machine.home, "http://127.0.0.1:9");
    const { resume } = await moveSession(source, target, machine);
    const further = { kind: "shell", args: ["sort left.txt"] };
    const turn = { line: resume, cwd: machine.home, prompt: "Go on.", turns: [[further]] };
    const [first, second] = await converse(to, machine, turn);

    const calls = SENT_CALLS[to.api](first);
    const toolFor = (step) => callOf(to, from.tools[step.kind] ? step : { ...step, kind: "shell" })[0];
    assert.deepEqual(
      calls.map(({ name }) => name),
      steps.map(toolFor),
    );
    for (const [index, { says, shows = "", fails = false }] of steps.entries()) {
      const { input, output, isError } = calls[index];
      for (const words of says) assert.ok(input.includes(words), `${words} is not in ${input}`);
      assert.ok(output.includes(shows), `${shows} is not in ${output}`);
      assert.ok(output.includes(sent[index].output.trim()), `${sent[index].output}\nbecame\n${output}`);
      if (isError !== undefined) assert.equal(isError, fails, output);
    }
    assert.equal(calls.at(-1).turn, calls.at(-2).turn, "the parallel calls were parted");
    for (const words of [PROMPT, ANSWER]) assert.equal(JSON.stringify(first).split(words).length - 1, 1, words);

    const later = SENT_CALLS[to.api](second);
    assert.equal(later.length, steps.length + 1);
    assert.match(later.at(-1).output, /tulips/);
    if (to.api === "messages") assert.equal(pairingFault(second.messages), undefined);
  });
}

/** Adds the test that an agent's instructions and environment, which it records as prompts, stay behind. */
export function checkPrompts(source) {
  test(`the one prompt that leaves a session of ${source} is the user's`, async () => {
    const { file } = await recordingOf(source);
    const { stdout } = await machineWith(source).toolpact(["convert", file, "--to", "anthropic", "-o", "-"]);
    const written = JSON.parse(stdout);
    const blocks = written.filter(({ role }) => role === "user").flatMap(blocksOf);
    assert.deepEqual(
      blocks.filter(({ type }) => type !== "tool_result").map(({ text }) => text.trim()),
      [PROMPT],
    );
  });
}
