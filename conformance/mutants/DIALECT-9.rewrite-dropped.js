module.exports = require("./mutate")("dialect", ", args: decision.updatedInput", "");
