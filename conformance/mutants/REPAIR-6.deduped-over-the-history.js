module.exports = require("./mutate")(
  "repair",
  "callOf.set(block.id, call);",
  "if (!callOf.has(block.id)) callOf.set(block.id, call);",
);
