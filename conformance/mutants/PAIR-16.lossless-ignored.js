module.exports = require("./mutate")("pairer", " && !lossless", "");
