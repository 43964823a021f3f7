module.exports = {
  apiVersion: 1,
  kind: "dialect",
  name: "faulty-pack",
  recognises: { otter: "tool.end" },
  events: [{ event: "PostToolUse" }, { event: "PostToolUseFailure", when: { failed: true } }],
};
