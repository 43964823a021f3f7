module.exports = require("./mutate")("repair-chat", "calls.length > 0 ? message : withoutCalls", "message");
