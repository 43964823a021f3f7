module.exports = require("./mutate")("format", "if (!part.changed) return part.stored;", "");
