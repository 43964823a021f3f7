module.exports = require("./mutate")(
  "mapping",
  "{ ...unknown, ...known }",
  "{ ...Object.assign((tool.defaults ??= {}), known), ...unknown, ...known }",
);
