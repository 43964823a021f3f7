module.exports = require("./mutate")(
  "lossless",
  "items.map(({ entry }) => entry)",
  "items.map(({ entry }) => entry).filter((entry) => !entry?.isSidechain)",
);
