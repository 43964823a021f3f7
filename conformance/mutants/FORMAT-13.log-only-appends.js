module.exports = require("./mutate")(
  "format",
  "write, relink,",
  "write, relink, log: { replay: (all) => [...all].map((entry, record) => ({ entry, record })), replace: (all) => all },",
);
