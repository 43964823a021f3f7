module.exports = require("./mutate")(
  "dialect",
  "JSON.stringify({ verdict, why: decision.message, args: decision.updatedInput })",
  '`{"verdict":"${verdict}","why":"${decision.message}"}`',
);
