import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { scratch } from "./project.mjs";

// Gemini CLI refuses a write to `.env.*` before any hook sees it, so the denied file has another name.
const POLICY = {
  apiVersion: 1,
  kind: "policy",
  name: "one",
  rules: [
    { id: "allowed", decision: "allow", command: "touch allowed" },
    { id: "denied", decision: "deny", command: "touch denied" },
    { id: "asked", decision: "ask", command: "touch asked" },
    { id: "secrets", decision: "deny", path: "secrets.*" },
  ],
};

const STEPS = [
  { command: "echo first && touch denied" },
  { command: "touch asked" },
  { write: "secrets.txt", content: "KEY=1\n" },
  { command: "touch allowed" },
  { command: "touch unruled" },
];

const FILES = ["denied", "asked", "secrets.txt", "allowed", "unruled"];

function wasStopped({ decision, pre }) {
  return ["deny", "ask"].includes((decision ?? pre?.toolpact_decision)?.behavior);
}

/**
 * Puts the one policy on a real agent or SDK. Its `run({ cwd, policy, steps })` has a scripted model take the steps,
 * with the host's own checks off, and gives the pairs that `pairs` or `onPair` reported.
 */
export function checkOnePolicy({ name, run }) {
  async function attempt(content, steps) {
    const cwd = scratch({ "policy.json": content });
    const pairs = await run({ cwd, policy: join(cwd, "policy.json"), steps });
    return { pairs, made: FILES.filter((file) => existsSync(join(cwd, file))) };
  }

  test(`${name}: what is denied or asked about leaves no trace, the rest runs, and the pairs show it`, async () => {
    const { pairs, made } = await attempt(POLICY, STEPS);
    assert.deepEqual(made, ["allowed", "unruled"]);
    assert.deepEqual(pairs.map(wasStopped), [true, true, true, false, false]);
    for (const pair of pairs.slice(3)) assert.notEqual(pair.status, "in_progress");
  });

  test(`${name}: a broken policy blocks`, async () => {
    const { made } = await attempt(JSON.stringify(POLICY).slice(0, -2), STEPS.slice(2));
    assert.deepEqual(made, []);
  });
}
