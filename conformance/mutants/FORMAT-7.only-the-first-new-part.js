module.exports = require("./mutate")(
  "format",
  "parts.map(writeStep)",
  'parts.filter((part, index) => index === 0 || role !== "user").map(writeStep)',
);
