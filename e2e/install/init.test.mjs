import assert from "node:assert/strict";
import { test } from "node:test";
import { npm, packed } from "../support/packed.mjs";
import { scratch, toolpact } from "../support/project.mjs";

for (const kind of ["mapping", "policy", "pairer", "reorderer", "dialect", "format"]) {
  test(`a new ${kind} package installs the packed toolpact and passes its own tests`, () => {
    const folder = scratch();
    assert.equal(toolpact(["init", folder, "--kind", kind]).status, 0);
    npm(folder, "install", "--save-dev", packed());
    assert.match(npm(folder, "test"), /^\d\d+ passed, 0 failed/m);
  });
}
