import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { runOpenCode } from "../support/agents/opencode.mjs";
import { scratch } from "../support/project.mjs";
import { resultsIn, textOf } from "../support/scripted-api.mjs";

test("OpenCode's grep shows no line of a denied file", async () => {
  const rules = [{ decision: "deny", path: [".env", "/app/keys/**"] }];
  const cwd = scratch({
    "policy.json": { apiVersion: 1, kind: "policy", name: "p", rules },
    "app/.env": "TOKEN=secret",
    "app/keys/a.txt": "TOKEN=key",
    "app/a.ts": "TOKEN=open",
  });
  const steps = [{ grep: { pattern: "TOKEN" } }, { grep: { pattern: "TOKEN", path: "app" } }];
  const { api } = await runOpenCode({ cwd, policy: join(cwd, "policy.json"), steps });
  const shown = Object.values(resultsIn(api.requests.at(-1))).map((result) => textOf(result).match(/TOKEN=\w+/g));
  assert.deepEqual(shown, [["TOKEN=open"], ["TOKEN=open"]]);
});
