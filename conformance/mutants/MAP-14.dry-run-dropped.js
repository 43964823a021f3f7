module.exports = require("./mutate")(
  "shared-host",
  "changeToClaude({ input, ...rest })",
  "changeToClaude({ input, dryRun, ...rest })",
);
