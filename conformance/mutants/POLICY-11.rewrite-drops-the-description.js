module.exports = require("./mutate")(
  "guard",
  "{ ...input, timeout: LIMIT }",
  "{ ...input, description: undefined, timeout: LIMIT }",
);
