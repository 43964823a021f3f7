module.exports = require("./mutate")("dialect", "tool_input: call.args", "tool_input: JSON.stringify(call.args)");
