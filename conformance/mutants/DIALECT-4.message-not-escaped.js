module.exports = require("./mutate")(
  "dialect",
  "JSON.stringify({ verdict, why: decision.message })",
  '`{"verdict":"${verdict}","why":"${decision.message}"}`',
);
