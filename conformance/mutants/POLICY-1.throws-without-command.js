module.exports = require("./mutate")(
  "policy",
  "function decide(request) {",
  'function decide(request) { if (request.tool_name === "Bash") request.input.command.trim();',
);
