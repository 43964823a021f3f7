module.exports = require("./mutate")("pairer", "call?.tool_use_id === pre.tool_use_id", "call");
