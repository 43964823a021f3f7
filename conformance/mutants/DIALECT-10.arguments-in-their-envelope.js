module.exports = require("./mutate")(
  "dialect",
  'tool: "bash", args: { command: "ls" }',
  'tool: "Bash", args: { input: { command: "ls" } }',
);
