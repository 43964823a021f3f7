module.exports = require("./mutate")("dialect", ", error: line.output", "");
