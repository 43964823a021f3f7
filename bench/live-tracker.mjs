// Ends a million calls on one tracker, and prints how many bytes of heap it then holds. Needs --expose-gc.
import assert from "node:assert";
import { createToolpact } from "../dist/index.js";
import { eventsOfCall } from "./streams/hook-logs.mjs";

const CALLS = 1e6;

function heapInUse() {
  globalThis.gc();
  return process.memoryUsage().heapUsed;
}

const tracker = createToolpact().pairer.track();
const before = heapInUse();
let released = 0;
for (let call = 0; call < CALLS; call++) {
  for (const event of eventsOfCall(call, call % 1000 !== 7)) {
    // As a caller's events would be: parsed, so that they share no strings.
    tracker.push(JSON.parse(JSON.stringify(event)));
    released += tracker.release().length;
  }
}
const held = heapInUse() - before;
assert.equal(released, CALLS);
// The tracker is used after the measurement, so that it can't have been collected before.
assert.deepEqual(tracker.pairs(), []);
console.log(held);
