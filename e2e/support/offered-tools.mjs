import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { test } from "node:test";

const { createToolpact, unreadableTools } = createRequire(import.meta.url)("../..");

/** Fails on a tool that a real agent offers its model, and that is neither mapped nor declared harmless. */
export function checkOfferedTools(agent, { host, expected }, offeredTools) {
  test(`${agent}: every tool that it offers is known`, async () => {
    const names = await offeredTools();
    assert.ok(names.includes(expected), `${expected} is not among: ${names}`);
    assert.deepEqual(unreadableTools(createToolpact(), host, [...names, "made_up"]), ["made_up"]);
  });
}
