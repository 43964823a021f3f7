module.exports = require("./mutate")(
  "mapping",
  "one.claude === call.name",
  "one.claude.toLowerCase() === call.name.toLowerCase()",
);
