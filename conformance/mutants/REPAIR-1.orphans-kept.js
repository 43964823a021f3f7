module.exports = require("./mutate")(
  "repair-chat",
  "if (open.delete(message.tool_call_id)) mended.push(message);",
  "open.delete(message.tool_call_id);\nmended.push(message);",
);
