module.exports = require("./mutate")(
  "dialect",
  "return KINDS.has(line.otter);",
  'return KINDS.has(line.otter) || "sessionId" in line;',
);
