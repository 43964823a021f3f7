module.exports = require("./mutate")(
  "pairer",
  "latest && !latest.post ?",
  'latest && !latest.post && latest.closed_by !== "SessionEnd" ?',
);
