module.exports = require("./mutate")("mapping", "Math.ceil(timeout / 1000)", "Math.ceil(timeout)");
