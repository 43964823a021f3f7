module.exports = require("./mutate")("format", "gave: part.content, ", "");
