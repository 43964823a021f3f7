module.exports = require("./mutate")("guard", "{ ...input, timeout: LIMIT }", "{ timeout: LIMIT }");
