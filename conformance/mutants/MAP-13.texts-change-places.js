module.exports = require("./mutate")(
  "shared-host",
  "old_string: texts[0], new_string: texts[1]",
  "old_string: texts[1], new_string: texts[0]",
);
