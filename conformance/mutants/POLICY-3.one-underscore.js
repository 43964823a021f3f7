module.exports = require("./mutate")("policy", '"mcp__"', '"mcp_"');
