module.exports = require("./mutate")(
  "repair-chat",
  "if (open.delete(message.tool_call_id)) mended.push(message);",
  "const [id] = open;\nif (open.delete(id)) mended.push({ ...message, tool_call_id: id });",
);
