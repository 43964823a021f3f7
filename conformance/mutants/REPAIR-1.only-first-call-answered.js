module.exports = require("./mutate")(
  "repair-chat",
  "for (const id of open)",
  "for (const id of [...open].slice(0, 1))",
);
