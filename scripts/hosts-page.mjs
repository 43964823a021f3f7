// The parts of docs/reference/hosts.md that are found by asking the built-in mappings.
import { createToolpact } from "../dist/index.js";
import { table, withParts } from "./generated-parts.mjs";

const HOSTS = ["pi", "opencode", "gemini-cli", "codex", "copilot-cli"];

/**
 * Values that a model really sends, the most usual first. A made-up one would show in the table as a fault of the host.
 * An argument has more than one where hosts tell them apart. A flag or a choice gets all its values from the schema.
 */
const SAMPLES = {
  file_path: ["/repo/src/cart.js"],
  offset: [20],
  limit: [50],
  pages: ["1-5"],
  content: ["a line\n", "no line break"],
  // An empty old_string creates a file, which some hosts' edit tools can't.
  old_string: ["old text", ""],
  new_string: ["new text"],
  command: ["npm test"],
  timeout: [60000],
  description: ["Run the tests"],
  pattern: ["total"],
  path: ["/repo/src"],
  glob: ["*.js"],
  "-A": [3],
  "-B": [3],
  "-C": [3],
  context: [3],
  type: ["js"],
  head_limit: [20],
  url: ["https://example.com/docs"],
  prompt: ["Find how totals are rounded."],
  query: ["rounding of prices"],
  allowed_domains: [["example.com"]],
  blocked_domains: [["example.com"]],
  todos: [[{ content: "Run the tests", status: "pending", activeForm: "Running the tests" }]],
  subagent_type: ["general-purpose", "Explore", "my-reviewer"],
};

/** The text of the page on hosts. */
export function hostsPage(file) {
  const mappings = HOSTS.map((host) => createToolpact().mapping(host));
  return withParts(file, {
    "fidelity by argument": table(["Tool", "Argument", ...HOSTS], argumentRows(mappings)),
    "tools that only map back": table(["Host", "Its tools, and what each is to Claude"], mappings.map(wayBackRow)),
    differences: mappings.map(differenceList).join("\n\n"),
  });
}

/** Each of Claude's arguments that is not exact on every host, found by translating a call that has it. */
function argumentRows(mappings) {
  const schemas = new Map(mappings.flatMap(waysOut).map((tool) => [tool.claude, tool.schemas.claude]));
  const rows = [...schemas].flatMap(([name, schema]) =>
    Object.keys(schema.properties).flatMap((argument) => rowsOfArgument(mappings, name, schema, argument)),
  );
  const isRight = (fidelity) => ["exact", "cosmetic"].includes(fidelity);
  return joinLikeRows(rows.filter(([, , ...fidelities]) => !fidelities.every(isRight)));
}

/** The arguments of one tool that fare alike on every host share a row. */
function joinLikeRows(rows) {
  const joined = new Map();
  for (const [tool, argument, ...fidelities] of rows) {
    const key = [tool, ...fidelities].join();
    const earlier = joined.get(key);
    if (earlier) earlier[1] += `, ${argument}`;
    else joined.set(key, [tool, argument, ...fidelities]);
  }
  return [...joined.values()];
}

/** One row or, if the sample values fare differently, one for each that some host can't take exactly. */
function rowsOfArgument(mappings, name, schema, argument) {
  const base = Object.fromEntries(schema.required.map((required) => [required, samplesOf(schema, required)[0]]));
  if (name === "Grep") base.output_mode = "content";
  const variants = samplesOf(schema, argument).map((value) => {
    const call = { name, input: { ...base, [argument]: value } };
    return { value, cells: mappings.map((mapping) => fidelityOf(mapping, call, argument)) };
  });
  const [first] = variants;
  const areAlike = variants.every(({ cells }) => cells.join() === first.cells.join());
  if (areAlike) return [[name, `\`${argument}\``, ...first.cells]];
  const inexact = variants.filter(({ cells }) => cells.some((cell) => cell !== "exact" && cell !== "-"));
  return inexact.map(({ value, cells }) => [name, `\`${argument}: ${JSON.stringify(value)}\``, ...cells]);
}

function samplesOf({ properties }, argument) {
  const { type, enum: choices } = properties[argument];
  const samples = type === "boolean" ? [true, false] : (choices ?? SAMPLES[argument]);
  if (!samples) throw new Error(`${argument} has no sample: give it one in scripts/hosts-page.mjs`);
  return samples;
}

function fidelityOf(mapping, call, argument) {
  const mapped = waysOut(mapping).find((tool) => tool.claude === call.name);
  if (!mapped) return "-";
  if (mapped.cosmetic?.includes(argument)) return "cosmetic";
  const isNoted = ({ notes }) => notes.some((note) => note.startsWith(`${argument}:`));
  const translation = mapping.toHost(call);
  if (!isNoted(translation)) return "exact";
  const withShell = mapping.toHost(call, { hostTools: mapping.tools.map((tool) => tool.host) });
  return isNoted(withShell) ? translation.fidelity : `${translation.fidelity}; shell`;
}

function waysOut(mapping) {
  return mapping.tools.filter((tool) => tool.oneWay !== "toClaude");
}

function wayBackRow(mapping) {
  const calledTools = new Set(waysOut(mapping).map((tool) => tool.host));
  const others = mapping.tools.filter((tool) => !calledTools.has(tool.host));
  return [`\`${mapping.host}\``, others.map((tool) => `\`${tool.host}\` (${tool.claude})`).join(", ")];
}

/** A difference that several tools share is listed once. */
function differenceList({ host, tools }) {
  const toolsByDifference = new Map();
  for (const tool of tools) {
    for (const [situation, note] of Object.entries(tool.differences ?? {})) {
      const difference = `(\`${situation}\`): ${note}`;
      toolsByDifference.set(difference, [...(toolsByDifference.get(difference) ?? []), tool.claude]);
    }
  }
  const items = [...toolsByDifference].map(([difference, names]) => `- ${names.join(", ")} ${difference}`);
  return `On \`${host}\`:\n\n${items.join("\n")}`;
}
