// A repair that reports no error has written a history that `check` passes.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { createToolpact } from "../src/index";
import { TextSource } from "../src/io/text-source";
import { readHistory } from "../src/history/read-history";
import { findFaults } from "../src/repair/run-rules";
import { openHistories } from "../src/sources/open-histories";
import { repairFile } from "../src/sources/repair-file";
import { FORMATS } from "./every-format";
import { damaged, valid } from "./history-generators";
import { jsonLines, scratch } from "./run-cli";

/** These are stored as one document, which has no lines to tear. */
const DOCUMENTS = {
  atif: (steps) => ({ schema_version: "ATIF-v1.7", steps }),
  opencode: (messages) => ({ info: { id: "ses_1" }, messages }),
};
const RUNS = { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 100) };
const instance = createToolpact();
const folder = scratch();

const idField = (entry) => ("uuid" in entry ? "uuid" : "id");
const parentField = (entry) => ("uuid" in entry ? "parentUuid" : "parentId");

/** Each changes a list of entries at one place, or with the entry at another. */
const DAMAGE = {
  repeat: (entries, at, other) => entries.splice(at + 1, 0, entries[other]),
  reword(entries, at, other) {
    const reworded = JSON.stringify(entries[other]).replace(/<(\d+)>/g, `<${at + 1}00$1>`);
    entries.splice(at + 1, 0, JSON.parse(reworded));
  },
  drop: (entries, at) => entries.length > 1 && entries.splice(at, 1),
  move: (entries, at, other) => entries.splice(at, 0, ...entries.splice(other, 1)),
  shareId(entries, at, other) {
    const field = idField(entries[at]);
    if (field in entries[at] && field in entries[other])
      entries[at] = { ...entries[at], [field]: entries[other][field] };
  },
  relink(entries, at, other) {
    const field = parentField(entries[at]);
    if (field in entries[at]) entries[at] = { ...entries[at], [field]: entries[other][idField(entries[other])] };
  },
};
const blows = fc.array(fc.tuple(fc.constantFrom(...Object.keys(DAMAGE)), fc.nat(40), fc.nat(40)), { maxLength: 3 });
const tear = fc.option(fc.tuple(fc.nat(40), fc.nat(200)), { freq: 2 });

function damagedText(format, entries, damage, cut) {
  for (const [kind, at, other] of damage) DAMAGE[kind](entries, at % entries.length, other % entries.length);
  if (format in DOCUMENTS) return JSON.stringify(DOCUMENTS[format](entries));
  const lines = entries.map((entry) => jsonLines([entry]));
  // The first line stays whole, so that there is a history to read.
  if (cut && lines.length > 1) {
    const at = 1 + (cut[0] % (lines.length - 1));
    lines[at] = lines[at].slice(0, cut[1] % lines[at].length);
  }
  return lines.join("");
}

function saved(name, content) {
  writeFileSync(join(folder, name), content);
  return new TextSource(join(folder, name));
}

const errorsIn = (findings) => findings.filter(({ severity }) => severity === "error");
const wordsIn = (text) => new Set(text.match(/<\d+>/g));

test("every built-in format is damaged here", () => {
  expect(Object.keys(FORMATS)).toEqual(expect.arrayContaining(instance.formats.map(({ name }) => name)));
});

test.each(Object.keys(FORMATS))("%s: check passes what a repair passes, and no words are lost", (format) => {
  const entries = fc
    .oneof(damaged, valid)
    .map(FORMATS[format])
    .filter((list: unknown[]) => list.length > 0);
  const texts = fc.tuple(entries, blows, tear).map(([list, damage, cut]) => damagedText(format, list, damage, cut));
  let failedRepairs = 0;
  fc.assert(
    fc.property(texts, (text) => {
      const { bytes, remaining, leftOut, deferred } = repairFile(saved("in", text), instance, { format });
      const output = Array.from(bytes, String).join("");
      if (remaining.some(({ rule }) => rule === "failed-repair")) failedRepairs++;
      expect(wordsIn(output + leftOut.join() + JSON.stringify(deferred))).toEqual(wordsIn(text));
      if (errorsIn(remaining).length > 0) return;
      for (const stored of openHistories(saved("out", output), instance, { format }))
        expect(errorsIn(findFaults(readHistory(stored), stored))).toEqual([]);
    }),
    RUNS,
  );
  // The read-back must not hide faulty mends behind exit 1. A tree with several wrong links may be beyond them.
  const isTree = format === "claude-code" || format === "pi";
  expect(failedRepairs).toBeLessThanOrEqual(isTree ? RUNS.numRuns / 100 : 0);
});
