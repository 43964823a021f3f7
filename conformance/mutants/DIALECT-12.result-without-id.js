module.exports = require("./mutate")(
  "dialect",
  "tool_use_id: call.id",
  "tool_use_id: line.output ? undefined : call.id",
);
