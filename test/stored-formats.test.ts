// What users stored with a release still opens. The files in stored/ are in the formats of 6190c9b, but for the dialect
// pack, the config and the fixtures with `until`, which are in those of 2ff9500. Never change one to make a test pass.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { scratch, toolpact } from "./run-cli";

const cwd = join(__dirname, "stored");
const conform = (...args) => toolpact(["conform", ...args, "--reporter", "json"], { cwd }).json[0];

test.each([
  ["rule packs", ["./pi.json", "./policy.json", "./pairer.json", "./reorderer.json"], 4],
  ["a dialect pack", ["./dialect.json"], 1],
  ["a program for --exec", ["--exec", "python3 providers.py"], 2],
])("%s can be checked", (_, args, providers) => {
  const { ok, results } = conform(...args, "--no-config", "--only", "law/*/pure");
  const checked = results.filter(({ status, provider }) => status === "passed" && !provider.startsWith("set"));
  expect(ok).toBe(true);
  expect(new Set(checked.map(({ provider }) => provider)).size).toBe(providers);
});

test("a config opens, with its fixtures and its baseline", () => {
  const { spec, results } = conform("--only", "mine/*,pair/S1");
  expect(spec).toBe("1.0");
  expect(Object.fromEntries(results.map(({ id, status }) => [id, status]))).toEqual({
    "pair/S1": "passed",
    "mine/holds": "passed",
    "mine/fails": "known",
    "mine/earlier": "passed",
  });
});

test("a hook log is read, and is added to with its lines left as they were", () => {
  const stored = readFileSync(join(cwd, "hooks.jsonl"), "utf8");
  const log = join(scratch({ "log.jsonl": stored }), "log.jsonl");
  const event = { hook_event_name: "PreToolUse", tool_use_id: "new", tool_name: "Read", tool_input: {} };
  expect(toolpact(["hook", "--log", log], { input: JSON.stringify(event) }).status).toBe(0);
  expect(readFileSync(log, "utf8").slice(0, stored.length)).toBe(stored);
  expect(toolpact(["pairs", log, "--json"]).json).toMatchObject([
    { tool_use_id: "toolu_touch", tool_name: "Bash", status: "in_progress", closed_by: "PostToolBatch" },
    { tool_use_id: "new", tool_name: "Read" },
  ]);
});
