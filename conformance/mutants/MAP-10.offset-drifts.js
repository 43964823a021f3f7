module.exports = require("./mutate")("mapping", "skip + 1", "skip + 2");
