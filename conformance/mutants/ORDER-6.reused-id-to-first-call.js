module.exports = require("./mutate")(
  "lossless",
  "earlier.filter((call) => !answered.has(call)).slice(-run.length)[0] ?? owner",
  "item.rank === CALL ? item : calls[0]",
);
