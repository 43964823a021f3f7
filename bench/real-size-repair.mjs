// Times `repairHistory` on 1,000 entries of the format that is named, and prints the medians as JSON. They are those of
// warm code: a first call takes longer.
import assert from "node:assert";
import { checkHistory, repairHistory } from "../dist/index.js";
import { DAMAGED_ROUNDS, realHistory } from "./histories.mjs";
import { medians } from "./timing.mjs";

const format = process.argv[2];
const [sound, broken] = [false, true].map((isDamaged) => realHistory(format, { isDamaged }));
assert.deepEqual(checkHistory(repairHistory(broken).messages), { format, findings: [] });

const [stringify, valid, damaged] = medians(401, [
  () => JSON.stringify(sound),
  () => assert.equal(repairHistory(sound).changes.length, 0),
  () => assert.equal(repairHistory(broken).changes.length, DAMAGED_ROUNDS.length),
]);
console.log(JSON.stringify({ stringify, valid, damaged }));
