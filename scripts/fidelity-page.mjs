import { createToolpact } from "../dist/index.js";

const HOSTS = ["pi", "opencode", "gemini-cli", "codex"];
const SAMPLES = { string: ["word"], number: [2], integer: [2], boolean: [true], array: [[]] };

/** Each of Claude's arguments on each host, found by translating a call that has it. */
export function fidelityPage() {
  const mappings = HOSTS.map((host) => createToolpact().mapping(host));
  const tools = new Map(mappings.flatMap(waysOut).map((tool) => [tool.claude, tool.schemas.claude]));
  const rows = [...tools].flatMap(([name, { properties, required }]) => {
    const samplesOf = (argument) =>
      properties[argument].enum ?? [...SAMPLES[properties[argument].type], ...(argument === "old_string" ? [""] : [])];
    const base = Object.fromEntries(required.map((argument) => [argument, samplesOf(argument)[0]]));
    return Object.keys(properties).flatMap((argument) => {
      const variants = samplesOf(argument).map((value) => {
        const input = { ...base, ...(name === "Grep" && { output_mode: "content" }), [argument]: value };
        return { value, cells: mappings.map((mapping) => cell(mapping, { name, input }, argument)).join(" | ") };
      });
      const alike = variants.every(({ cells }) => cells === variants[0].cells);
      return variants
        .slice(0, alike ? 1 : undefined)
        .map(
          ({ value, cells }) => `| ${name} | \`${argument}${alike ? "" : `: ${JSON.stringify(value)}`}\` | ${cells} |`,
        );
    });
  });
  return [
    "---\ntitle: Fidelity by argument\n---\n",
    "<!-- Generated from plugins/ by `npm run generate`. -->\n",
    "# Fidelity by argument\n",
    "What becomes of each of Claude's arguments on each host, for an ordinary value (a flag is true). `shell` means that it is",
    "exact when the host's shell is switched on. `-` means that the host has no such tool. Other values, such as a list of",
    "globs, may differ: the translation of the call itself has the last word.\n",
    `| Tool | Argument | ${HOSTS.join(" | ")} |`,
    `|${"---|".repeat(HOSTS.length + 2)}`,
    ...rows,
    "\n## Tools that go one way\n",
    "| Host | Its tool | Claude's tool | Way |",
    "|---|---|---|---|",
    ...mappings.flatMap(oneWayRows),
    "\n## Differences that no translation can see\n",
    "These depend on the files or on the shell, so a call that meets one is still `exact`.\n",
    "| Host | Tool | Situation | Difference |",
    "|---|---|---|---|",
    ...mappings.flatMap(differenceRows),
    "",
  ].join("\n");
}

function waysOut(mapping) {
  return mapping.tools.filter((tool) => tool.oneWay !== "toClaude");
}

function oneWayRows({ host, tools }) {
  const ways = { toHost: "to the host", toClaude: "back to Claude" };
  return tools
    .filter((tool) => tool.oneWay)
    .map((tool) => `| ${host} | \`${tool.host}\` | ${tool.claude} | ${ways[tool.oneWay]} |`);
}

function differenceRows({ host, tools }) {
  return tools.flatMap((tool) =>
    Object.entries(tool.differences ?? {}).map(
      ([situation, note]) =>
        `| ${host} | ${tool.claude} as \`${tool.host}\` | \`${situation}\` | ${note.replaceAll("|", "\\|")} |`,
    ),
  );
}

function cell(mapping, call, argument) {
  const mapped = waysOut(mapping).find((tool) => tool.claude === call.name);
  if (!mapped) return "-";
  const { fidelity, notes } = mapping.toHost(call);
  if (mapped.cosmetic?.includes(argument)) return "cosmetic";
  if (!notes.some((note) => note.startsWith(`${argument}:`))) return "exact";
  const withShell = mapping.toHost(call, { hostTools: mapping.tools.map((tool) => tool.host) });
  return withShell.fidelity === "exact" ? `${fidelity}; shell` : fidelity;
}
