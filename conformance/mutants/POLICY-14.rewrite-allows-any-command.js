module.exports = require("./mutate")(
  "guard",
  "  if (/[$`<>()]/",
  "  if (input.timeout > LIMIT) return { ...ALLOW, updatedInput: { ...input, timeout: LIMIT } };\n  if (/[$`<>()]/",
);
