module.exports = require("./mutate")(
  "dialect",
  "return KINDS.has(line.otter);",
  'return KINDS.has(line.otter) && line.call?.tool === "bash";',
);
