import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { createToolpact } from "../../dist/index.js";
import { startDriver } from "../support/host-calls.mjs";
import { PI } from "../support/programs.mjs";
import { scratch } from "../support/project.mjs";

// The file that is searched has one line, since Gemini CLI adds lines of context, as its pack notes.
const FILES = { "src/a.ts": "one\r\n  two: 2\r\n\r\n4: four", "src/lib/b.md": "needle: 1" };
const HOSTS = [
  ...Object.entries(PI).map(([version, { node, folder }]) => [`pi ${version}`, "pi", { node, args: [folder] }]),
  ["OpenCode", "opencode"],
  ["Gemini CLI", "gemini-cli"],
];

describe("a mapped result is the text that Claude Code gives", () => {
  const cwd = scratch(FILES);
  const calls = [
    { name: "Read", input: { file_path: `${cwd}/src/a.ts` } },
    { name: "Read", input: { file_path: `${cwd}/src/a.ts`, offset: 2, limit: 2 } },
    { name: "Glob", input: { pattern: "*.md", path: "src" } },
    { name: "Grep", input: { pattern: "needle", path: "src", output_mode: "content" } },
  ];
  const claude = startDriver("claude-code");
  const expected = new Map();

  for (const [label, host, driver] of HOSTS) {
    const ask = startDriver(host, driver);
    const mapping = createToolpact().mapping(host);
    for (const call of calls) {
      test(`${label}: ${call.name} ${Object.keys(call.input).join(", ")}`, async () => {
        if (!expected.has(call)) expected.set(call, (await claude("call", cwd, call)).text);
        const { text, isError } = await ask("call", cwd, mapping.toHost(call, { cwd }).calls[0]);
        const { content } = mapping.resultToClaude(call, { content: text, isError }, { cwd });
        // The host's note on how to read on stays, after an empty line.
        assert.equal(content.replace(/\n\n[[(].*offset.*$/, ""), expected.get(call));
      });
    }
  }
});
