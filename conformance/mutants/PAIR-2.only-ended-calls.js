module.exports = require("./mutate")(
  "pairer",
  "return tracker.pairs();",
  "return tracker.pairs().filter((one) => one.post);",
);
