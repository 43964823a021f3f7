// A history format. This one reads a list of messages such as:
//   { "speaker": "person", "says": "List the files." }
//   { "speaker": "model", "says": "", "runs": [{ "run": "r1", "program": "ls", "with": {} }] }
//   { "speaker": "program", "run": "r1", "gave": "a.txt", "failed": false }

const text = (value) => (typeof value === "string" ? value : "");

/** Says what an entry holds. Each part's path leads to the place where the entry stores it. */
function read(entry) {
  if (entry.speaker === "program") {
    const result = {
      type: "result",
      path: [],
      id: text(entry.run),
      content: entry.gave,
      isError: entry.failed === true,
    };
    return { role: "user", parts: [result] };
  }
  if (entry.speaker !== "person" && entry.speaker !== "model") return undefined;
  const words = typeof entry.says === "string" ? [{ type: "text", path: ["says"], text: entry.says }] : [];
  if (entry.speaker === "person") return { role: "user", parts: words };
  const calls = (Array.isArray(entry.runs) ? entry.runs : []).map((run, index) => ({
    type: "call",
    path: ["runs", index],
    id: text(run?.run),
    name: text(run?.program),
    input: run?.with,
  }));
  return { role: "assistant", parts: [...words, ...calls] };
}

/** Makes the entry that reads as these parts. Start from what was `stored`, so that no other field is lost. */
function write({ role, parts, stored }) {
  const result = parts.find((part) => part.type === "result");
  if (result) {
    const failure = result.isError ? { failed: true } : {};
    return { ...stored, speaker: "program", run: result.id, gave: result.content, ...failure };
  }
  // A result that has no call becomes the person's words, and keeps none of a result's fields.
  const entry = stored?.speaker === "program" ? {} : { ...stored };
  entry.speaker = role === "assistant" ? "model" : "person";
  const words = parts.filter((part) => part.type === "text").map((part) => part.text);
  if (words.length > 0 || "says" in entry) entry.says = words.join("\n");
  const calls = parts.filter((part) => part.type === "call");
  if (calls.length > 0 || Array.isArray(entry.runs))
    entry.runs = calls.map((call) => ({ ...call.stored, run: call.id, program: call.name, with: call.input }));
  return entry;
}

/** Conformance builds its histories from these, so give a prompt, a call and its result. */
const example = (description, entry, type) => ({
  description,
  op: "read",
  input: { entry },
  schema: { required: ["parts"], properties: { parts: { contains: { properties: { type: { const: type } } } } } },
});

module.exports = {
  apiVersion: 1,
  name: "my-format",
  historyFormats: [
    {
      name: "speakers",
      bodyField: "turns",
      traits: { results: "separate" },
      // Go by what an entry has, and that no other format has.
      recognises: (entry) => ["person", "model", "program"].includes(entry.speaker),
      read,
      write,
      examples: [
        example("a prompt", { speaker: "person", says: "List the files." }, "text"),
        example("a call", { speaker: "model", says: "", runs: [{ run: "r1", program: "ls", with: {} }] }, "call"),
        example("its result", { speaker: "program", run: "r1", gave: "a.txt" }, "result"),
      ],
    },
  ],
};
