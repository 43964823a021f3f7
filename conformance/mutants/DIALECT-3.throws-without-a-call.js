module.exports = require("./mutate")("dialect", "line.call ?? {}", "line.call");
