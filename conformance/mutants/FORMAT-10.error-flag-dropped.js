module.exports = require("./mutate")("format", ", failed: part.isError }", " }");
