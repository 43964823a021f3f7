module.exports = require("./mutate")("pairer", "pre: event,", "pre: { ...event, tool_input: undefined },");
