// How many of real users' file and shell calls `convert` puts in each target's own tools. The calls are found with none
// of toolpact's code, and are held to the schemas that the real agents offer.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import Ajv from "ajv";
import { DATA, dataFiles, needsData, readLines, ROOT, scratch, toolpact } from "../support/project.mjs";

const GUIDE = "docs/guides/move-a-session.md";
const SIX_TOOLS = /^(read|write|edit|bash|grep|glob|find)$/i;
const BARE_TEXT = { type: "string" };

const readData = (file) => JSON.parse(readFileSync(join(DATA, file), "utf8"));
const schemasOf = (tools) =>
  Object.fromEntries(tools.map((tool) => [tool.name, tool.parameters ?? tool.parametersJsonSchema ?? BARE_TEXT]));

const TARGETS = {
  "claude-code": ["Claude Code", () => readData("tool-schemas/claude-code-2.1.358.json")],
  codex: ["Codex", () => schemasOf(readData("recordings/codex/tools.gpt-5.5.json"))],
  "gemini-cli": ["Gemini CLI", () => schemasOf(readData("recordings/gemini-cli/tools.json"))],
  pi: ["pi", () => readData("tool-schemas/pi-1.10.0.json")],
  opencode: ["OpenCode", () => readData("tool-schemas/opencode-1.19.5.json")],
};

/** The call that an object is, in the spelling of any of the five agents. */
function asCall({ type, id, call_id, callID, name, tool, input, arguments: given, args, state }) {
  if (type === "tool_use" || type === "toolCall") return { id, name, input: input ?? given };
  if (type === "function_call") return { id: call_id, name, input: JSON.parse(given) };
  if (type === "custom_tool_call") return { id: call_id, name, input };
  if (type === "tool") return { id: callID, name: tool, input: state.input };
  return id && args && { id, name, input: args };
}

function callsIn(value) {
  if (typeof value !== "object" || value === null) return [];
  const call = asCall(value);
  return call ? [call] : Object.values(value).flatMap(callsIn);
}

/** The samples' long strings are all replaced by the same words, which leaves such an edit with nothing to change. */
function isRedactedEdit({ name, input }) {
  const [from, to] = [input.old_string ?? input.oldText, input.new_string ?? input.newText];
  return /^edit$/i.test(name) && from !== undefined && from === to;
}

function convertedCalls(file, target) {
  const folder = scratch();
  const output = join(folder, "output");
  const { status, stderr } = toolpact(["convert", file, "--to", target, "-o", output], { env: { HOME: folder } });
  assert.equal(status, 0, stderr);
  return callsIn(target === "opencode" ? JSON.parse(readFileSync(output, "utf8")) : readLines(output));
}

for (const [target, [title, loadSchemas]] of Object.entries(TARGETS))
  test(`90% of the file and shell calls arrive in the tools of ${title}, as the guide says`, needsData, () => {
    const ajv = new Ajv({ strict: false, validateSchema: false, validateFormats: false });
    const schemas = loadSchemas();
    const isOwn = ({ name, input }) => name in schemas && ajv.validate(schemas[name], input);
    const counts = { own: 0, kept: 0, absent: 0 };
    for (const file of dataFiles("public", /\.jsonl$/)) {
      const converted = new Map(convertedCalls(file, target).map((call) => [call.id, call]));
      for (const call of callsIn(readLines(file))) {
        if (!SIX_TOOLS.test(call.name) || isRedactedEdit(call)) continue;
        const arrived = converted.get(call.id);
        if (!arrived) counts.absent++;
        else if (isOwn(arrived)) counts.own++;
        else counts.kept++;
      }
    }
    const { own, kept, absent } = counts;
    const share = (100 * own) / (own + kept + absent);
    const row = `| ${title} | ${own} (${Math.floor(share)}%) | ${kept} | ${absent} |`;
    assert.ok(share >= 90, row);
    assert.ok(readFileSync(join(ROOT, GUIDE), "utf8").includes(row), `${GUIDE} should have ${row}`);
  });
