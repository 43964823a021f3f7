module.exports = require("./mutate")(
  "lossless",
  "items.map(({ entry }) => entry)",
  "items.filter((item) => item.rank !== RESULT || item.at !== item.index).map(({ entry }) => entry)",
);
