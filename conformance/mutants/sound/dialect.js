// The dialect of a made-up host, written from the contract. Its tools are pi's.
const KINDS = new Map([
  ["tool.start", "PreToolUse"],
  ["tool.end", "PostToolUse"],
]);

function recognises(line) {
  return KINDS.has(line.otter);
}

function toEvents(line) {
  const call = line.call ?? {};
  const kind = line.ok === false ? "PostToolUseFailure" : KINDS.get(line.otter);
  const event = { hook_event_name: kind, tool_use_id: call.id, tool_name: call.tool, cwd: line.dir };
  if (line.ok === false) return [{ ...event, error: line.output }];
  return [{ ...event, tool_input: call.args, tool_response: line.output }];
}

function reply(decision) {
  if (decision === undefined) return {};
  const verdict = decision.behavior === "allow" ? "go" : "stop";
  return { stdout: JSON.stringify({ verdict, why: decision.message, args: decision.updatedInput }) };
}

const call = { id: "c1", tool: "bash", args: { command: "ls" } };
const lines = [
  { otter: "tool.start", call, dir: "/work" },
  { otter: "tool.end", call, ok: true, output: "a.txt" },
  { otter: "tool.end", call, ok: false, output: "No such file" },
];
const examples = lines.map((line) => ({
  description: line.otter,
  op: "toEvents",
  input: { line },
  schema: { type: "array", minItems: 1 },
}));

module.exports = {
  apiVersion: 1,
  name: "sound-dialect",
  eventDialects: [{ name: "otter", host: "pi", recognises, toEvents, reply, examples }],
};
