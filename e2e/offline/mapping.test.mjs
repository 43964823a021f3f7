import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { createToolpact } from "../../dist/index.js";
import { bare, CALLS, describeHost, outcomes, startDriver } from "../support/host-calls.mjs";
import { PI } from "../support/programs.mjs";

for (const [version, { node, folder }] of Object.entries(PI)) {
  describeHost({
    label: `pi ${version}`,
    host: "pi",
    driver: { name: "pi", node, args: [folder] },
    atLeast: 23,
    renames: { file_path: "path", old_string: "oldText", new_string: "newText", head_limit: "limit" },
    // The pack has the stricter edit of 0.73.1, which forbids other keys; what is valid there is valid on both.
    knownDrift(schemas) {
      if (version === "1.10.0")
        for (const schema of [schemas.edit, schemas.edit.properties.edits.items]) delete schema.additionalProperties;
      return schemas;
    },
  });
}

describe("Claude Code 2.1.358", () => {
  const ask = startDriver("claude-code");

  test("meets every expectation that the hosts are held to", async () => {
    const all = await outcomes(ask, [...CALLS.base, ...CALLS.more], (call) => ({ fidelity: "exact", calls: [call] }));
    assert.deepEqual(
      all.filter(({ fault }) => fault),
      [],
    );
  });

  test("has the schemas that the packs give it", async () => {
    const real = await ask("schemas");
    // This version does not offer TodoWrite.
    const tools = ["pi", "opencode", "gemini-cli"]
      .flatMap((host) => createToolpact().mapping(host).tools)
      .filter((tool) => tool.claude !== "TodoWrite");
    for (const { claude, schemas } of tools) assert.deepEqual(schemas.claude, bare(real[claude]), claude);
  });
});
