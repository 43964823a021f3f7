module.exports = require("./mutate")("format", "failed: result.isError", "failed: false");
