module.exports = require("./mutate")(
  "policy",
  '.startsWith("mcp__")',
  '.startsWith("mcp__") || request.tool_name === "Read"',
);
