module.exports = require("./mutate")("pairer", "pairs: held", "pairs: () => pairs");
