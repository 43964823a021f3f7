module.exports = require("./mutate")(
  "format",
  "after: lines.at(-1)?.key",
  "after: lines.length > 1 ? `turn${lines.length - 1}` : lines[0]?.key",
);
