module.exports = require("./mutate")("guard", "{ tool_name, input,", "{ toolName: tool_name, input,");
