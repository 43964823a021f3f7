module.exports = require("./mutate")("lossless", "PreToolUse: 1", "PreToolUse: 4");
