module.exports = require("./mutate")(
  "pairer",
  "const id = event.tool_use_id;",
  'const id = event.permission_mode !== "plan" && event.tool_use_id;',
);
