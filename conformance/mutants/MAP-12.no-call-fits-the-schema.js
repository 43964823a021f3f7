module.exports = require("./mutate")(
  "shared-host",
  "object({ line: string })",
  'object({ line: { type: "string", minLength: 2, maxLength: 1 } })',
);
