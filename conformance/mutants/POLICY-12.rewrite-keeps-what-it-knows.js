module.exports = require("./mutate")(
  "guard",
  "{ ...input, timeout: LIMIT }",
  "{ command: input.command, description: input.description, timeout: LIMIT }",
);
