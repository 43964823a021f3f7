module.exports = require("./mutate")("pairer", "return ended;", "early.length = 0; return ended;");
