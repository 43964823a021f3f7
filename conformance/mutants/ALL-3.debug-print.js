module.exports = require("./mutate")("pairer", "pairs.push(pair);", "pairs.push(pair); console.log(pair);");
