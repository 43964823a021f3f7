module.exports = require("./mutate")(
  "format",
  "parts.map(newStep)",
  'parts.filter((part) => part.type !== "media").map(newStep)',
);
