// A pi mapping written from the spec, as tables and with no schemas.
const NAMES = [
  ["Read", "read"],
  ["Write", "write"],
  ["Edit", "edit"],
  ["Bash", "bash"],
  ["Grep", "grep"],
  ["Glob", "find"],
];
const RENAMES = {
  Read: [["file_path", "path"]],
  Write: [["file_path", "path"]],
  Edit: [["file_path", "path"]],
  Grep: [["head_limit", "limit"]],
};
const tools = NAMES.map(([claude, host]) => ({ claude, host, aliases: claude === "Glob" ? ["glob"] : [] }));
const exact = (...calls) => ({ fidelity: "exact", calls, notes: [] });

function renamed(input, from, to) {
  const { [from]: value, ...rest } = input;
  return value === undefined ? rest : { ...rest, [to]: value };
}

function toHost(call) {
  const tool = tools.find(({ claude }) => claude === call.name);
  if (!tool) return exact(call);
  const refused = ["replace_all", "pages"].find((name) => call.input[name]);
  if (refused) return { fidelity: "unsupported", calls: [], notes: [`pi has no ${refused}`] };
  const { replace_all, old_string, new_string, ...input } = (RENAMES[tool.claude] ?? []).reduce(
    (args, [from, to]) => renamed(args, from, to),
    call.input,
  );
  if (old_string !== undefined) input.edits = [{ oldText: old_string, newText: new_string }];
  if (tool.claude === "Bash" && input.timeout) input.timeout = input.timeout / 1000;
  return exact({ name: tool.host, input });
}

function toClaude(call) {
  const tool = tools.find(({ host, aliases }) => [host, ...aliases].includes(call.name));
  if (!tool) return exact(call);
  const { edits, oldText, newText, ...input } = (RENAMES[tool.claude] ?? []).reduce(
    (args, [to, from]) => renamed(args, from, to),
    call.input,
  );
  if (tool.claude === "Bash" && input.timeout) input.timeout = input.timeout * 1000;
  if (tool.claude !== "Edit") return exact({ name: tool.claude, input });
  const all = edits ?? [{ oldText, newText }];
  return exact(
    ...all.map((edit) => ({ name: "Edit", input: { ...input, old_string: edit.oldText, new_string: edit.newText } })),
  );
}

module.exports = {
  apiVersion: 1,
  name: "sound-pi",
  toolMappings: [{ host: "pi", profiles: ["pi"], tools, toHost, toClaude }],
};
