// The parts of docs/reference/hosts.md that are found by asking the built-in mappings.
import { createToolpact } from "../dist/index.js";
import { table, withParts } from "./generated-parts.mjs";

const HOSTS = ["pi", "opencode", "gemini-cli", "codex", "copilot-cli"];
const SAMPLES = { string: ["word"], number: [2], integer: [2], boolean: [true], array: [[]] };

/** The text of the page on hosts. */
export function hostsPage(file) {
  const mappings = HOSTS.map((host) => createToolpact().mapping(host));
  return withParts(file, {
    "fidelity by argument": table(["Tool", "Argument", ...HOSTS], argumentRows(mappings)),
    "tools that only map back": table(["Host", "Its tool", "Claude's tool"], mappings.flatMap(wayBackRows)),
    differences: mappings.map(differenceList).join("\n\n"),
  });
}

/** Each of Claude's arguments that is not exact on every host, found by translating a call that has it. */
function argumentRows(mappings) {
  const schemas = new Map(mappings.flatMap(waysOut).map((tool) => [tool.claude, tool.schemas.claude]));
  const rows = [...schemas].flatMap(([name, schema]) =>
    Object.keys(schema.properties).flatMap((argument) => rowsOfArgument(mappings, name, schema, argument)),
  );
  return rows.filter(([, , ...fidelities]) => fidelities.some((fidelity) => fidelity !== "exact"));
}

/** One row, or one for each sample value if the values fare differently. */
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
  return variants.map(({ value, cells }) => [name, `\`${argument}: ${JSON.stringify(value)}\``, ...cells]);
}

function samplesOf({ properties }, argument) {
  // An empty old_string creates a file, which some hosts' edit tools can't.
  if (argument === "old_string") return ["word", ""];
  return properties[argument].enum ?? SAMPLES[properties[argument].type];
}

function fidelityOf(mapping, call, argument) {
  const mapped = waysOut(mapping).find((tool) => tool.claude === call.name);
  if (!mapped) return "-";
  const { fidelity, notes } = mapping.toHost(call);
  if (mapped.cosmetic?.includes(argument)) return "cosmetic";
  if (!notes.some((note) => note.startsWith(`${argument}:`))) return "exact";
  const withShell = mapping.toHost(call, { hostTools: mapping.tools.map((tool) => tool.host) });
  return withShell.fidelity === "exact" ? `${fidelity}; shell` : fidelity;
}

function waysOut(mapping) {
  return mapping.tools.filter((tool) => tool.oneWay !== "toClaude");
}

function wayBackRows(mapping) {
  const calledTools = new Set(waysOut(mapping).map((tool) => tool.host));
  return mapping.tools
    .filter((tool) => !calledTools.has(tool.host))
    .map((tool) => [mapping.host, `\`${tool.host}\``, tool.claude]);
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
