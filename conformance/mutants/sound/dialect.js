// The dialect of a made-up host, written from the contract.
const KINDS = new Map([
  ["tool.start", "PreToolUse"],
  ["tool.end", "PostToolUse"],
]);

function recognises(line) {
  return KINDS.has(line.otter);
}

function toEvents(line) {
  const call = line.call ?? {};
  const event = { hook_event_name: KINDS.get(line.otter), tool_use_id: call.id, tool_name: call.tool };
  return [{ ...event, tool_input: call.args, tool_response: line.output }];
}

function reply(decision) {
  if (decision === undefined) return {};
  const verdict = decision.behavior === "allow" ? "go" : "stop";
  return { stdout: JSON.stringify({ verdict, why: decision.message }) };
}

const call = { id: "c1", tool: "shell", args: { command: "ls" } };
const lines = [
  { otter: "tool.start", call },
  { otter: "tool.end", call, output: "a.txt" },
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
  eventDialects: [{ name: "otter", recognises, toEvents, reply, examples }],
};
