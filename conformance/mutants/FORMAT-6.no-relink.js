module.exports = require("./mutate")("format", "write, relink,", "write,");
