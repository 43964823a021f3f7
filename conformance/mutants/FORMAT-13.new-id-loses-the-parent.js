module.exports = require("./mutate")(
  "format",
  "write, relink,",
  "write, relink, withId: (entry, key) => ({ ...entry, key, after: null }),",
);
