import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { createToolpact } from "../../dist/index.js";
import { callCodex } from "../support/codex.mjs";
import { describeHost } from "../support/host-calls.mjs";
import { scratch } from "../support/project.mjs";

describeHost({
  label: "Codex 0.177.3",
  host: "codex",
  atLeast: 18,
  renames: { command: "cmd" },
  // The pack also maps back what this version does not offer to a model: three older tools, apply_patch as hooks spell it,
  // the two names that its JSON stream gives to a command and a patch, and spawn_agent, which only a tool search finds.
  knownDrift: [
    "shell",
    "shell_command",
    "local_shell",
    "apply_patch",
    "command_execution",
    "file_change",
    "spawn_agent",
  ],
});

const mapping = createToolpact().mapping("codex");
const patchOf = (...lines) => ["*** Begin Patch", ...lines, "*** End Patch"].join("\n");

function filesIn(root) {
  const files = readdirSync(root, { recursive: true }).filter((file) => statSync(join(root, file)).isFile());
  return Object.fromEntries(files.map((file) => [file, readFileSync(join(root, file), "utf8")]));
}

describe("patches on real Codex", () => {
  const before = { a: "x\n", b: "x\n*** Delete File: a\n" };
  const patches = {
    "every action": patchOf(
      "*** Add File: c",
      "+n",
      "*** Delete File: b",
      "*** Update File: a",
      "*** Move to: d/e",
      "-x",
      "+y",
    ),
    "indented markers": ` ${patchOf("  *** Add File: c ", "+n", "\t*** Delete File: a")} \n`,
    "a heredoc with CRLF": `<<'EOF'\n${patchOf("*** Delete File: a")}\nEOF\n`.replaceAll("\n", "\r\n"),
    "a header as context": patchOf("*** Update File: b", "@@", "-x", "+y", " *** Delete File: a"),
  };
  for (const [description, input] of Object.entries(patches)) {
    test(`the way back names just the files that change: ${description}`, async () => {
      const cwd = scratch(before);
      const call = { name: "apply_patch", input: { input } };
      await callCodex(cwd, call);
      const after = filesIn(cwd);
      const changed = Object.keys({ ...before, ...after }).filter((file) => before[file] !== after[file]);
      const named = mapping.toClaude(call).calls.map((one) => one.input.file_path);
      assert.notDeepEqual(changed, []);
      assert.deepEqual(new Set(named), new Set(changed));
    });
  }

  for (const content of ["", "*** End Patch\n*** Delete File: b\n@@\n\n+ \t\n"]) {
    test(`an exact Write replaces a file with ${JSON.stringify(content)}`, async () => {
      const cwd = scratch(before);
      const { fidelity, calls } = mapping.toHost({ name: "Write", input: { file_path: "a", content } });
      await callCodex(cwd, calls[0]);
      assert.equal(fidelity, "exact");
      assert.deepEqual(filesIn(cwd), { ...before, a: content });
    });
  }
});

describe("results of real Codex", () => {
  const cases = [
    ["Read", { file_path: "a", limit: 1 }, /^1\tx\n?$/, false],
    ["Bash", { command: "echo boom; exit 3" }, /^Exit code 3\nboom\n$/, true],
    ["Edit", { file_path: "a", old_string: "x", new_string: "y" }, /^Success/, false],
    ["Edit", { file_path: "a", old_string: "absent", new_string: "y" }, /Failed to find/, true],
    ["TodoWrite", { todos: [{ content: "Test", status: "pending", activeForm: "Testing" }] }, /^Plan updated/, false],
  ];
  for (const [name, input, content, isError] of cases) {
    test(`${name} ${JSON.stringify(input)}`, async () => {
      const cwd = scratch({ a: "x\n" });
      const { output } = await callCodex(cwd, mapping.toHost({ name, input }, { cwd }).calls[0]);
      const result = mapping.resultToClaude({ name, input }, { content: output }, { cwd });
      assert.match(result.content, content);
      assert.equal(result.isError ?? false, isError);
    });
  }
});
