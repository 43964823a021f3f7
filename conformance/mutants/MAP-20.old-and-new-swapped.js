module.exports = require("./mutate")(
  "pi",
  "oldText: old_string, newText: new_string",
  "oldText: new_string, newText: old_string",
);
