module.exports = require("./mutate")("dialect", 'line.ok === false ? "PostToolUseFailure" : ', "");
