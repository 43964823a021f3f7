module.exports = require("./mutate")(
  "format",
  "return ROLES.has(entry.speaker) &&",
  'return entry.role === "user" || ROLES.has(entry.speaker) &&',
);
