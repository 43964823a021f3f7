module.exports = require("./mutate")(
  "lossless",
  "a.index - b.index",
  "String(a.entry?.attachment?.hookName).localeCompare(String(b.entry?.attachment?.hookName)) || a.index - b.index",
);
