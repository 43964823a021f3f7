module.exports = require("./mutate")(
  "repair-chat",
  "calls.length > 0 ? message :",
  'calls.length > 0 ? { ...message, content: message.content ?? "" } :',
);
