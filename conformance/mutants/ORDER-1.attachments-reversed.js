module.exports = require("./mutate")("lossless", "a.index - b.index", "b.index - a.index");
