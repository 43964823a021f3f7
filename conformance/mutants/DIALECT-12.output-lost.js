module.exports = require("./mutate")("dialect", ", tool_response: line.output", "");
