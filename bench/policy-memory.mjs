// Has a policy of 100 path rules judge new paths, and prints how many bytes its heap grew by. Needs --expose-gc.
import assert from "node:assert";
import { createToolpact } from "../dist/index.js";

const PATHS = 60_000;
const rules = Array.from({ length: 100 }, (_, index) => ({ decision: "deny", path: `**/secrets${index}/*.key` }));
const { policy } = createToolpact({ plugins: [{ apiVersion: 1, kind: "policy", name: "paths", rules }] });

function heapAfter(first, count) {
  for (let index = first; index < first + count; index++) {
    const file_path = `/app/part${index}/secrets${index % rules.length}/a.key`;
    assert.equal(policy.decide({ tool_name: "Read", input: { file_path }, cwd: "/app" }).behavior, "deny");
  }
  globalThis.gc();
  return process.memoryUsage().heapUsed;
}

const before = heapAfter(0, 1000);
console.log(heapAfter(1000, PATHS) - before);
