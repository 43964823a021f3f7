module.exports = require("./mutate")(
  "pairer",
  '["PostToolUseFailure", "failure"]',
  '["PostToolUseFailure", "success"]',
);
