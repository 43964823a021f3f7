module.exports = require("./mutate")("pairer", "pairs.push(pair);", "if (pairs.push(pair) > 1000) pairs.shift();");
