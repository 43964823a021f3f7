module.exports = require("./mutate")(
  "lossless",
  "items.sort((a, b) => ",
  "items.sort((a, b) => Date.parse(a.entry?.timestamp) - Date.parse(b.entry?.timestamp) || ",
);
