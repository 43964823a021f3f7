module.exports = require("./mutate")("display", "=== id) < index", "=== id) < 0");
