module.exports = require("./mutate")("mapping", "seconds * 1000", "seconds");
