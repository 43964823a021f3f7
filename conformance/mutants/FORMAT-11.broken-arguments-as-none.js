const sound = require("./sound/format");

const [format] = sound.historyFormats;

function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return {};
  }
}

function read(entry) {
  const reading = format.read(entry);
  const parsed = (part) => (typeof part.input === "string" ? { ...part, input: parse(part.input) } : part);
  return reading && { ...reading, parts: reading.parts.map(parsed) };
}

const entry = { key: "t3", after: "t2", speaker: "agent", steps: [{ ref: "c2", run: "ls", with: '{"all":true}' }] };
const examples = [...format.examples, { description: "arguments as text", op: "read", input: { entry }, schema: {} }];

module.exports = { ...sound, name: "faulty-format", historyFormats: [{ ...format, read, examples }] };
