module.exports = require("./mutate")("display", ".slice(-1)", ".slice(0, 1)");
