module.exports = require("./mutate")("format", "run: part.name,", "run: part.stored?.run ?? part.name,");
