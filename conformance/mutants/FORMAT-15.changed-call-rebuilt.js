module.exports = require("./mutate")("format", "{ ...part.stored, ref: part.id, run", "{ ref: part.id, run");
