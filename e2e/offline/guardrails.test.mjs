// Keeps the comparison in docs/reference/guardrails.md true.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { E2E, ROOT } from "../support/project.mjs";

const page = readFileSync(join(ROOT, "docs/reference/guardrails.md"), "utf8");
const printed = execFileSync(process.execPath, [join(E2E, "peers/compare-guards.mjs")], { encoding: "utf8" });

function totals(label) {
  const row = printed.split("\n").find((line) => line.includes(`All ${label}`));
  const [listed, ours, , theirs] = row.match(/\d+/g).map(Number);
  return { listed, ours, theirs };
}

test("the page has the installed peer's version, the table, and each command that guardrails gets wrong", () => {
  const { version } = JSON.parse(readFileSync(join(E2E, "node_modules/cc-safety-net/package.json")));
  assert.ok(page.includes(`cc-safety-net ${version}`));
  const [table, , ourMistakes] = printed.split("\n\n");
  assert.ok(page.includes(`\n\n${table}\n\n`), table);
  assert.ok(page.includes(`\n\n${ourMistakes.replace(/^/gm, "    ")}\n\n`), ourMistakes);
});

test("guardrails stops as many risky commands as cc-safety-net, and no more harmless ones", () => {
  const [risky, harmless] = [totals("risky"), totals("harmless")];
  assert.ok(risky.listed >= 100 && harmless.listed >= 100);
  assert.ok(risky.ours >= risky.theirs);
  assert.ok(harmless.ours <= harmless.theirs);
});
