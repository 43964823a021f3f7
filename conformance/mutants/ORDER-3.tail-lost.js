module.exports = require("./mutate")("lossless", ", ...tail]", "]");
