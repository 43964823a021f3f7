module.exports = require("./mutate")("mapping", "Math.ceil(", "Math.floor(");
