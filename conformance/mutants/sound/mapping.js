// A mapping for a host that the suite has never heard of, written from the spec as plain functions.
const [string, boolean, count] = [{ type: "string" }, { type: "boolean" }, { type: "integer", minimum: 1 }];
const object = (required, properties) => ({ type: "object", required, properties, additionalProperties: false });

const TOOLS = [
  {
    claude: "Read",
    host: "view",
    aliases: ["cat"],
    schemas: {
      claude: object(["file_path"], { file_path: string, offset: count, pages: string }),
      host: object(["file"], { file: string, skip: { type: "integer", minimum: 0 } }),
    },
    toHost: ({ file_path, offset, pages, ...rest }) => [
      { file: file_path, skip: offset && offset - 1 },
      rest,
      pages !== undefined && "pages is ignored",
    ],
    toClaude: ({ file, skip, ...rest }) => [{ file_path: file, offset: skip === undefined ? skip : skip + 1 }, rest],
  },
  {
    claude: "Bash",
    host: "run",
    cosmetic: ["description"],
    schemas: {
      claude: object(["command"], {
        command: string,
        timeout: { type: "number" },
        description: string,
        run_in_background: boolean,
      }),
      host: object(["script"], { script: string, seconds: count, wait: boolean }),
    },
    toHost: ({ command, timeout, description, run_in_background, ...rest }) => [
      { script: command, seconds: timeout > 0 ? Math.ceil(timeout / 1000) : undefined, wait: !run_in_background },
      rest,
    ],
    toClaude: ({ script, seconds, wait, ...rest }) => [
      { command: script, timeout: seconds && seconds * 1000, run_in_background: wait === false },
      rest,
    ],
  },
];

function translate(call, tool, name, convert) {
  if (!tool) return { fidelity: "exact", calls: [call], notes: [] };
  const [translated, unknown, note] = convert(call.input);
  const known = Object.fromEntries(Object.entries(translated).filter(([, value]) => value !== undefined));
  return {
    fidelity: note ? "lossy" : "exact",
    calls: [{ name, input: { ...unknown, ...known } }],
    notes: note ? [note] : [],
  };
}

function toHost(call) {
  if (/^mcp__[a-z0-9]+__/.test(call.name)) return translate({ ...call, name: call.name.slice(5).replace("__", ".") });
  const tool = TOOLS.find((one) => one.claude === call.name);
  return translate(call, tool, tool?.host, tool?.toHost);
}

function toClaude(call) {
  if (call.name.includes(".")) return translate({ ...call, name: `mcp__${call.name.replace(".", "__")}` });
  const tool = TOOLS.find((one) => one.host === call.name || one.aliases?.includes(call.name));
  return translate(call, tool, tool?.claude, tool?.toClaude);
}

module.exports = {
  apiVersion: 1,
  name: "sound-mapping",
  toolMappings: [{ host: "elsewhere", profiles: ["mcp-names"], tools: TOOLS, toHost, toClaude }],
};
