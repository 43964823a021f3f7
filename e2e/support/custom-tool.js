// A pi extension with one tool of its own.
export default function (pi) {
  pi.registerTool({
    name: "shout",
    label: "shout",
    description: "Shouts.",
    parameters: { type: "object", required: ["words"], properties: { words: { type: "string" } } },
    execute: async (_, { words }) => ({ content: [{ type: "text", text: words.toUpperCase() }], details: {} }),
  });
}
