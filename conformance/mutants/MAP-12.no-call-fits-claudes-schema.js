module.exports = require("./mutate")(
  "shared-host",
  "object({ command: string })",
  'object({ command: { type: "string", minLength: 2, maxLength: 1 } })',
);
