module.exports = require("./mutate")("lossless", "entry.parentToolUseID", "entry.toolUseID");
