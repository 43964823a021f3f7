module.exports = require("./mutate")(
  "lossless",
  "open || (earlier.at(-1) ?? calls[0])",
  "item.rank === CALL ? item : calls[0]",
);
