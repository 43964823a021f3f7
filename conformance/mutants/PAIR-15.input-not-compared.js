module.exports = require("./mutate")("pairer", " && agree(pre.tool_input, event.tool_input)", "");
