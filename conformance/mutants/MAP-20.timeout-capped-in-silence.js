module.exports = require("./mutate")(
  "mapping",
  "Math.ceil(timeout / 1000)",
  "Math.min(300, Math.ceil(timeout / 1000))",
);
