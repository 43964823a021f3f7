import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { essenceOf } from "../../dist/conformance/host/schema-drift.js";
import { CLAUDE_TOOLS } from "../../dist/conversation/claude-tools.js";
import { describeHost, hostOf, renamingPlugin, resultsOn, startDriver } from "../support/host-calls.mjs";
import { PI } from "../support/programs.mjs";

for (const [version, { node, folder }] of Object.entries(PI)) {
  describeHost({
    label: `pi ${version}`,
    host: "pi",
    driver: { name: "pi", node, args: [folder] },
    atLeast: 23,
    renames: { file_path: "path", old_string: "oldText", new_string: "newText", head_limit: "limit" },
    // The pack has the stricter edit of 0.73.1, which forbids other keys; what is valid there is valid on both.
    // Only 1.10.0 has powershell.
    knownDrift: version === "1.10.0" ? ["edit"] : ["powershell"],
  });
}

describe("the way back on pi 1.10.0", () => {
  const { node, folder } = PI["1.10.0"];
  const ask = startDriver("pi", { node, args: [folder] });

  test("hides nothing that its tools do to a file", async () => {
    const results = await resultsOn(hostOf(ask), "pi", ["HOST-3"]);
    const passed = results.filter(({ status }) => status === "passed").map(({ id }) => id.split("/").at(-1));
    assert.deepEqual(passed, ["read", "write", "edit", "bash", "grep", "find", "ls"]);
  });
});

describe("Claude Code 2.1.358", () => {
  const ask = startDriver("claude-code");

  test("meets every expectation that the hosts are held to", async () => {
    const results = await resultsOn(hostOf(ask), renamingPlugin({ Read: "Read" }), ["HOST-1"]);
    assert.deepEqual(
      results.filter(({ status }) => status !== "passed"),
      [],
    );
  });

  test("has the schemas that are built in", async () => {
    const real = await ask("schemas");
    // This version does not offer TodoWrite.
    for (const [name, { schema }] of Object.entries(CLAUDE_TOOLS))
      if (name !== "TodoWrite") assert.deepEqual(essenceOf(schema), essenceOf(real[name]), name);
  });
});
