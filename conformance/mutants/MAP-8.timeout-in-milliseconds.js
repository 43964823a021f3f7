module.exports = require("./mutate")("pi", "input.timeout / 1000", "input.timeout");
