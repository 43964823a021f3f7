// The format of a made-up agent, written from the contract: a tree of turns, each with a list of steps.
const ROLES = new Map([
  ["person", "user"],
  ["agent", "assistant"],
]);

function recognises(entry) {
  return ROLES.has(entry.speaker) && Array.isArray(entry.steps);
}

function readStep(step, index) {
  const path = ["steps", index];
  if (typeof step?.say === "string") return { type: "text", path, text: step.say };
  if (step?.show) return { type: "media", path, media: { mediaType: step.show.kind, data: step.show.bytes } };
  if (typeof step?.ref !== "string") return { type: "other", path };
  if (typeof step.run === "string") return { type: "call", path, id: step.ref, name: step.run, input: step.with };
  return { type: "result", path, id: step.ref, content: step.gave, isError: step.failed === true };
}

function read(entry) {
  if (!recognises(entry)) return undefined;
  const link = { id: String(entry.key), parent: typeof entry.after === "string" ? entry.after : null };
  return { role: ROLES.get(entry.speaker), parts: entry.steps.map(readStep), link };
}

function writeStep(part) {
  if (!part.changed) return part.stored;
  if (part.type === "text") return { say: part.text };
  if (part.type === "call") return { ...part.stored, ref: part.id, run: part.name, with: part.input };
  return { ...part.stored, ref: part.id, gave: part.content, failed: part.isError };
}

function write({ role, parts, stored, newId }) {
  const speaker = role === "assistant" ? "agent" : "person";
  return { key: newId, ...stored, speaker, steps: parts.map(writeStep) };
}

function relink(entry, target) {
  return { ...entry, after: target };
}

function newStep(part) {
  if (part.type === "media") return { show: { kind: part.mediaType, bytes: part.data } };
  return writeStep({ ...part, changed: true });
}

function create({ messages }) {
  const lines = [];
  const add = (speaker, steps) => lines.push({ key: `t${lines.length}`, after: lines.at(-1)?.key, speaker, steps });
  for (const { role, parts } of messages) {
    add(role === "user" ? "person" : "agent", parts.map(newStep));
    const calls = parts.filter((part) => part.type === "call");
    const results = calls.map(({ id, result }) => ({ ref: id, gave: result.text, failed: result.isError }));
    if (results.length > 0) add("person", results);
  }
  return { lines };
}

const entries = [
  { key: "t1", after: null, speaker: "agent", steps: [{ say: "Looking." }, { ref: "c1", run: "ls", with: {} }] },
  { key: "t2", after: "t1", speaker: "person", steps: [{ ref: "c1", gave: "a.txt" }] },
];
const examples = entries.map((entry) => ({
  description: entry.speaker,
  op: "read",
  input: { entry },
  schema: { type: "object" },
}));
const traits = { results: "grouped" };
const capacity = { mediaTypes: ["image/png"] };

module.exports = {
  apiVersion: 1,
  name: "sound-format",
  historyFormats: [{ name: "otter", traits, recognises, read, write, relink, create, capacity, examples }],
};
