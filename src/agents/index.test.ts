import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createToolpact, definePlugin } from "../index";
import { AGENTS } from "./index";

const SOURCE = join(__dirname, "..");

test("each folder is an agent of the list, and each agent is a plugin", () => {
  const folders = readdirSync(__dirname).filter((name) => !name.includes("."));
  expect(AGENTS.map((agent) => definePlugin(agent).name).sort()).toEqual(folders.sort());
});

test.each(AGENTS)("the mapping and the hook of $name have its name", ({ name, hasHook, packs, eventDialects }) => {
  for (const text of Object.values(packs.mapping)) expect(JSON.parse(text())).toMatchObject({ name, host: name });
  expect(eventDialects.filter(({ reply }) => reply).map((dialect) => dialect.name)).toEqual(hasHook ? [name] : []);
});

test("one host's mapping is got without compiling another's", () => {
  const compile = jest.spyOn(require("../mapping/mapping-engine"), "compileMapping");
  expect(createToolpact().mapping("codex").tools).not.toEqual([]);
  expect(compile.mock.calls.map(([pack]) => pack.host)).toEqual(["codex"]);
  compile.mockRestore();
});

test("no other source names an agent, but in an example", () => {
  // "Claude Code" names the common vocabulary, of which its settings are a part. "Gemini" alone names an API.
  const settingsImport = "agents/claude-code/settings";
  const agentName = /codex|copilot|opencode|gemini[ -]?cli|claude-code|\bpi\b/i;
  const files = readdirSync(SOURCE, { recursive: true })
    .map((file) => file.replaceAll("\\", "/"))
    .filter((file) => /(?<!\.test)\.ts$/.test(file) && !/^(agents|adapters|bridge)\//.test(file));
  const named = files.flatMap((file) => {
    const text = readFileSync(join(SOURCE, file), "utf8").replace(/@example[^]*?\*\/|\\nExamples?:.*/g, "");
    const lines = text.split("\n").filter((line) => agentName.test(line) && !line.includes(settingsImport));
    return lines.map((line) => `${file}: ${line.trim()}`);
  });
  expect(files.length).toBeGreaterThan(100);
  expect(named).toEqual([]);
});
