module.exports = require("./mutate")("guard", "timeout: LIMIT }", "timeout: input.timeout / 2 }");
