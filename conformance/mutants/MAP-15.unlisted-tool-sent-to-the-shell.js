module.exports = require("./mutate")(
  "shared-host",
  "unsupported(`The host has no ${name}.`)",
  'exact("sh", { line: name })',
);
