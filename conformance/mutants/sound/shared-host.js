// A mapping for a host with few tools. Edit and Write share one that takes bare text, Read has only the shell, and
// `list` only maps back.
const string = { type: "string" };
const object = (properties) => ({ type: "object", required: Object.keys(properties), properties });
const bareText = object({ input: string });

const TOOLS = [
  { claude: "Bash", host: "sh", schemas: { claude: object({ command: string }), host: object({ line: string }) } },
  { claude: "Read", host: "sh", oneWay: "toHost", schemas: { claude: object({ file_path: string }) } },
  {
    claude: "Write",
    host: "change",
    sharesHost: true,
    schemas: { claude: object({ file_path: string, content: string }), host: bareText },
  },
  {
    claude: "Edit",
    host: "change",
    sharesHost: true,
    schemas: { claude: object({ file_path: string, old_string: string, new_string: string }) },
  },
  {
    claude: "Glob",
    host: "list",
    oneWay: "toClaude",
    ignored: { toClaude: ["colour"] },
    schemas: { host: { ...object({ folder: string }), properties: { folder: string, colour: { type: "boolean" } } } },
  },
];

const exact = (name, input) => ({ fidelity: "exact", calls: [{ name, input }], notes: [] });
const unsupported = (note) => ({ fidelity: "unsupported", calls: [], notes: [note] });
const quoted = (text) => `'${String(text).replaceAll("'", "'\\''")}'`;
const change = (rest, ...parts) => exact("change", { ...rest, input: JSON.stringify(parts) });

function partsOf(text) {
  try {
    const parts = JSON.parse(text);
    return Array.isArray(parts) && parts.every((part) => typeof part === "string") ? parts : [];
  } catch {
    return [];
  }
}

const OUT = new Map([
  ["Bash", ({ command, ...rest }) => exact("sh", { ...rest, line: command })],
  ["Read", ({ file_path, ...rest }) => exact("sh", { ...rest, line: `cat -- ${quoted(file_path)}` })],
  ["Write", ({ file_path, content, ...rest }) => change(rest, file_path, content)],
  ["Edit", ({ file_path, old_string, new_string, ...rest }) => change(rest, file_path, old_string, new_string)],
]);

function changeToClaude({ input, ...rest }) {
  const [file_path, ...texts] = partsOf(input);
  if (texts.length === 1) return exact("Write", { ...rest, file_path, content: texts[0] });
  if (texts.length === 2) return exact("Edit", { ...rest, file_path, old_string: texts[0], new_string: texts[1] });
  return unsupported("That is no change.");
}

const BACK = new Map([
  ["sh", ({ line, ...rest }) => exact("Bash", { ...rest, command: line })],
  ["change", changeToClaude],
  ["list", ({ folder, colour, ...rest }) => exact("Glob", { ...rest, pattern: "*", path: folder })],
]);

function toHost({ name, input }, context) {
  if (OUT.has(name)) return OUT.get(name)(input);
  const isMissing = /^[A-Z]/.test(name) && context?.hostTools?.includes(name) === false;
  return isMissing ? unsupported(`The host has no ${name}.`) : exact(name, input);
}

module.exports = {
  apiVersion: 1,
  name: "sound-shared-host",
  toolMappings: [
    {
      host: "sparse",
      tools: TOOLS,
      examples: [
        {
          description: "two parts are a Write",
          op: "toClaude",
          input: { call: { name: "change", input: { input: '["/repo/notes.txt","hello"]' } } },
          schema: { properties: { fidelity: { const: "exact" } } },
        },
      ],
      toHost,
      toClaude: ({ name, input }) => BACK.get(name)?.(input) ?? exact(name, input),
      resultToClaude: (call, result) => ({ ...result, content: result.content.trimEnd() }),
    },
  ],
};
