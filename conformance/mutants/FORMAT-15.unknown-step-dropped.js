module.exports = require("./mutate")(
  "format",
  "parts.map(writeStep) }",
  'parts.filter((part) => part.type !== "other").map(writeStep) }',
);
