module.exports = require("./mutate")(
  "shared-host",
  "change(rest, file_path, content)",
  "change(rest, file_path, content?.trimEnd())",
);
