module.exports = require("./mutate")("dialect", "return KINDS.has(line.otter);", 'return line.otter === "tool.start";');
