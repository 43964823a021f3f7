import "reflect-metadata";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { container } from "tsyringe";
import { ROOT, scratch } from "../../test/run-cli";
import { CONTROL_POLICY, createToolpact } from "../index";
import { createBridge } from "./index";

const mockTemp = scratch();
jest.mock("node:os", () => {
  const os = jest.requireActual("node:os");
  return { ...os, tmpdir: () => (expect.getState().currentTestName ? mockTemp : os.tmpdir()) };
});

const PID_FILE = join(scratch(), "pid");
const pid = () => Number(readFileSync(PID_FILE, "utf8"));
const prompt = { role: "user", content: "go" };
const request = { systemPrompt: "Be brief.", messages: [prompt], tools: [{ name: "bash" }] };
const bridgeOn = (FAKE, options) =>
  createBridge({
    host: "pi",
    claude: join(ROOT, "test/fake-claude.js"),
    env: { PATH: process.env.PATH, FAKE, PID_FILE },
    ...options,
  });

async function lastEvent(events, each = () => {}) {
  let last;
  for await (last of events) each(last);
  return last;
}

function isRunning() {
  try {
    return process.kill(pid(), 0);
  } catch {
    return false;
  }
}

function expectNothingLeft() {
  expect(isRunning()).toBe(false);
  expect(readdirSync(mockTemp)).toEqual([]);
}

test.each([
  ["crash", "ended early, with exit code 3. out of memory"],
  ["garbled", 'printed a line that is not JSON: "{\\"type\\":\\"stream_ev"'],
  ["silent", "was silent for 2 s"],
  ["api-error", "failed: API Error: 400 too long"],
  ["logged-out", "is not logged in"],
  ["no-answer", "no answer from the model"],
])("%s ends the turn with a clear error, and leaves nothing", async (fake, message) => {
  const end = await lastEvent(bridgeOn(fake, fake === "silent" && { silenceMs: 2000 }).turn(request));
  expect(end).toEqual({ type: "error", reason: "error", message: expect.stringContaining(message) });
  expectNothingLeft();
});

test("a missing CLI says how to name it", async () => {
  const end = await lastEvent(bridgeOn("", { claude: "/nowhere/claude" }).turn(request));
  expect(end.message).toBe(
    "The Claude Code CLI (/nowhere/claude) could not be started: it was not found. Install it, or set TOOLPACT_CLAUDE to its path.",
  );
  expect(readdirSync(mockTemp)).toEqual([]);
});

test("an abort ends the turn, in its middle or before it", async () => {
  const controller = new AbortController();
  const turn = () => bridgeOn("stalls").turn({ ...request, signal: controller.signal });
  expect(await lastEvent(turn(), ({ type }) => type === "toolcall_delta" && controller.abort())).toMatchObject({
    type: "error",
    reason: "aborted",
  });
  expect(await lastEvent(turn())).toMatchObject({ type: "error", reason: "aborted" });
  expectNothingLeft();
});

test("a host that stops reading, or closes while a call is open, leaves nothing", async () => {
  for (const fake of ["stalls", "call"]) {
    const bridge = bridgeOn(fake);
    for await (const { type } of bridge.turn(request)) if (type === "toolcall_delta" && fake === "stalls") break;
    await bridge.close();
    expectNothingLeft();
  }
});

test("the calls of a request that is tried again are not the host's", async () => {
  const bridge = bridgeOn("retries");
  expect(await lastEvent(bridge.turn(request))).toMatchObject({ reason: "stop", message: { content: [] } });
  await bridge.close();
});

test("a call that becomes many gets derived ids", async () => {
  const tools = [{ claude: "Bash", host: "bash", args: { command: { to: "command", each: "\\w" } } }];
  const bridge = bridgeOn("call", { plugins: [{ apiVersion: 1, kind: "mapping", name: "split", host: "pi", tools }] });
  const { message } = await lastEvent(bridge.turn(request));
  expect(message.content).toMatchObject([
    { id: "a", arguments: { command: "a" } },
    { id: "a_2", arguments: { command: "b" }, original: { id: "a" } },
  ]);
  await bridge.close();
});

test("a CLI that asks to run a tool of its own is replaced, so that the model gets the result", async () => {
  const bridge = bridgeOn("asks-for-its-own");
  const { message } = await lastEvent(bridge.turn(request));
  process.kill(pid(), "SIGUSR2");
  while (isRunning()) await sleep(20);
  const messages = [prompt, message, { role: "toolResult", toolCallId: "a", content: "ok" }];
  // The fake answers without a call only when it is given a history.
  expect(await lastEvent(bridge.turn({ ...request, messages }))).toMatchObject({ reason: "stop" });
  await bridge.close();
});

test.each(["parent", "toolpact"])("a policy in your container judges the calls, given as %s", async (option) => {
  const parent = container.createChildContainer();
  parent.register(CONTROL_POLICY, { useValue: { decide: () => ({ behavior: "deny", message: "Not today." }) } });
  const bridge = bridgeOn("retries", option === "parent" ? { parent } : { toolpact: createToolpact({ parent }) });
  const events = [];
  await lastEvent(bridge.turn(request), (event) => events.push(event));
  await bridge.close();
  expect(events.find(({ type }) => type === "toolcall_settled").call.result.content).toBe("Not today.");
});
