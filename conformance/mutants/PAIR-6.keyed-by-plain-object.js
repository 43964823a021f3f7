module.exports = require("./mutate")(
  "pairer",
  "return tracker.pairs();",
  "return Object.values(Object.fromEntries(tracker.pairs().map((one) => [one.tool_use_id, one])));",
);
