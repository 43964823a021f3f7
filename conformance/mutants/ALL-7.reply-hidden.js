module.exports = {
  apiVersion: 1,
  kind: "dialect",
  name: "faulty-pack",
  recognises: { otter: "tool.start" },
  replies: [
    { when: { behavior: "allow" }, stdout: "go" },
    { when: { behavior: "allow", updatedInput: { not: null } }, stdout: { $from: "updatedInput" } },
  ],
};
