module.exports = require("./mutate")(
  "format",
  "traits, recognises,",
  'traits, recognises: (entry) => recognises(entry) || "tool_calls" in entry,',
);
