// What ten times the rules in a policy cost.
import assert from "node:assert";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadPolicy } from "../dist/index.js";
import { collect } from "./collect.mjs";
import { compared, WORK } from "./limits.mjs";
import { median } from "./timing.mjs";

const SIZES = [10_000, 1_000];
const ROUNDS = 5;

/** The kinds of rule, which take turns. Each has its form in a pack and in Claude Code's settings, and a call that it decides. */
const KINDS = [
  (name) => ({
    rule: { decision: "allow", command: `npm run ${name} *` },
    setting: `Bash(npm run ${name} *)`,
    call: { tool_name: "Bash", input: { command: `npm run ${name} -- --watch` } },
  }),
  (name) => ({
    rule: { decision: "ask", command: `git push ${name} *` },
    setting: `Bash(git push ${name} *)`,
    call: { tool_name: "Bash", input: { command: `git status && git push ${name} main` } },
  }),
  (name) => ({
    rule: { decision: "deny", path: `secrets/${name}/**` },
    setting: `Read(secrets/${name}/**)`,
    call: { tool_name: "Read", input: { file_path: `/app/secrets/${name}/key` } },
  }),
  (name) => ({
    rule: { decision: "allow", domain: `${name}.example.com` },
    setting: `WebFetch(domain:${name}.example.com)`,
    call: { tool_name: "WebFetch", input: { url: `https://${name}.example.com/` } },
  }),
  (name) => ({
    rule: { decision: "deny", tool: `mcp__${name}__drop` },
    setting: `mcp__${name}__drop`,
    call: { tool_name: `mcp__${name}__drop`, input: {} },
  }),
];

const FORMS = {
  "a pack": (rules) => ({ apiVersion: 1, kind: "policy", name: "many", rules: rules.map(({ rule }) => rule) }),
  "Claude Code's settings"(rules) {
    const permissions = { allow: [], ask: [], deny: [] };
    for (const { rule, setting } of rules) permissions[rule.decision].push(setting);
    return { permissions };
  },
};

/** Loads a policy and its warnings, and then has it decide the calls of its last rules. Gives both times. */
async function loadAndDecide(file, rules) {
  collect();
  const started = performance.now();
  const [policy] = (await loadPolicy(file)).controlPolicies;
  assert.deepEqual(policy.warnings, []);
  const loaded = performance.now();
  for (const { rule, call } of rules.slice(-4 * KINDS.length))
    assert.equal(policy.decide({ ...call, cwd: "/app" }).behavior, rule.decision);
  return { Load: loaded - started, Decide: performance.now() - loaded };
}

async function rowsOf(form, folder) {
  const policies = SIZES.map((size) => {
    const rules = Array.from({ length: size }, (_, index) => KINDS[index % KINDS.length](`task${index}`));
    const file = join(folder, `${size}.json`);
    writeFileSync(file, JSON.stringify(FORMS[form](rules)));
    return { file, rules, runs: [] };
  });
  for (let round = 0; round < ROUNDS; round++)
    for (const { file, rules, runs } of policies) runs.push(await loadAndDecide(file, rules));
  return ["Load", "Decide"].map((step) => {
    const times = policies.map(({ runs }) => median(runs.map((run) => run[step])));
    return compared(WORK.growth, `${step}, 10,000 rules in ${form}`, ...times);
  });
}

export async function policies() {
  const folder = mkdtempSync(join(tmpdir(), "toolpact-bench-"));
  try {
    const rows = [];
    for (const form of Object.keys(FORMS)) rows.push(...(await rowsOf(form, folder)));
    return rows;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
