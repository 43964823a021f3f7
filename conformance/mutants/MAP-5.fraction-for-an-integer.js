module.exports = require("./mutate")("mapping", "Math.ceil(timeout / 1000)", "Math.max(1, timeout / 1000)");
