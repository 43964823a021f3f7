module.exports = require("./mutate")("lossless", ", ...tail]", ", ...(tail.length > 0 ? reorder(tail) : [])]");
